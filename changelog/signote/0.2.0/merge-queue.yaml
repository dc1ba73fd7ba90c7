type: fix
area: Checks
summary: |
  The GitHub Action now runs `signote lint` in a merge queue. There, lint no longer reports `missing-entry` for a pull
  request that a label or its author had exempted.
