"""Lists a package's public API from its source."""
