type: fix
area: Checks
summary: |
  `signote lint` no longer counts a file in Git LFS, or with another git filter, as changed when only its modification
  time has changed.
