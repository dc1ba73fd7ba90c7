type: feature
area: Adopting
summary: |
  `signote import` reads the fragments of changesets.
