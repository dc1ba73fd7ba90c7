type: fix
summary: |
  A computed `__all__` in a griffe dump no longer hides the module's names.
