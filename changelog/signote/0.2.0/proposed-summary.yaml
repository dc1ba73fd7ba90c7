type: feature
area: Workflow
summary: |
  `signote new` now proposes a summary from the docstring of a new symbol or parameter. It also has the new options
  `--issue`, `--pr` and `--author`.
