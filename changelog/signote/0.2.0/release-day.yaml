type: feature
area: Workflow
summary: |
  `signote release` now finds each entry's pull request in git's history, and adds its number to the entry.
