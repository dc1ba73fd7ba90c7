"""The findings of check and lint, for people and for CI services."""
