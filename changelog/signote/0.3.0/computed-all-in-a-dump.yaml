type: fix
area: Reading code
summary: |
  A computed `__all__` in a griffe dump no longer hides the module's names.
