type: fix
area: Adopting
summary: |
  `signote init` and `signote snapshot` no longer choose an abandoned pre-release as the baseline. If you tagged 1.0.0b0
  and later released 0.5.0, the baseline is 0.5.0.
