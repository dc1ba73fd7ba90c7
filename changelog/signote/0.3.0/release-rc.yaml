type: feature
area: Workflow
summary: |
  `signote release rc` releases the next candidate. `alpha` and `beta` work the same way.
