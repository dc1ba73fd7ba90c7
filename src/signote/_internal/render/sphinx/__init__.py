"""The notes as Sphinx content."""
