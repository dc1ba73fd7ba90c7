type: feature
summary: |
  On the page of a release with very many changes, a large area is split by module, and the breaks are folded too.
