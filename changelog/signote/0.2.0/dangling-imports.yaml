type: fix
area: Reading the API
summary: |
  A deleted function or module is now reported as removed, even if `__init__` still imports it.
