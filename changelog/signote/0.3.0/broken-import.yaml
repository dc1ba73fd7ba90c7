type: feature
area: Workflow
summary: |
  The new rule `broken-import` stops an import of the package's own module or name that must fail, a name in `__all__`
  that does not exist, a command whose target is gone, and a module of which only the stub is left.
migration: |
  If `check` now reports a module that your build makes, add a stub for it, or let git ignore its file. For a module
  that is never imported, mend it or add it to `exclude`.
