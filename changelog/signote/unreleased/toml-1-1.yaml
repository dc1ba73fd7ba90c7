type: fix
summary: pyproject.toml may be TOML 1.1.
