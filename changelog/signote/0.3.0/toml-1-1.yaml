type: fix
area: Workflow
summary: pyproject.toml may be TOML 1.1.
