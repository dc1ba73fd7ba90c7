type: feature
area: Adopting
summary: |
  `signote init --minimal` records only your latest release, and keeps your changelog. Later releases are written at the
  top of it.
