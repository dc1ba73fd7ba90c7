type: fix
area: Checks
summary: |
  `signote lint` now requires a claim for every API change that the branch itself makes, even with `complete: false`.
