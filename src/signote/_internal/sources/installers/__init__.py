"""Which package indexes pip and uv are set up to ask. Neither is run."""
