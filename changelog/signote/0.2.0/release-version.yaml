type: feature
area: Workflow
summary: |
  `signote release` now writes the version into the files that you list in the new setting `version-files`.
details: |
  It also takes `major`, `minor` or `patch` in place of a version, and prints JSON with `--format json`.
