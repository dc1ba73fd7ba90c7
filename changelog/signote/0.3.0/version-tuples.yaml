type: feature
area: Workflow
summary: |
  `version-files` can update uv.lock. It also updates a tuple such as `__version_info__`, which was left stale beside
  `__version__`.
migration: |
  If `release` cannot write a tuple's form, it now stops. Compute the tuple from `__version__`.
