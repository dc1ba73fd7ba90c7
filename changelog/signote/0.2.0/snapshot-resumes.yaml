type: fix
area: Adopting
summary: |
  `signote snapshot` now stops with exit code 2 if the package index is down. The next run continues where a stopped or
  interrupted one left off, and removes its temporary files.
