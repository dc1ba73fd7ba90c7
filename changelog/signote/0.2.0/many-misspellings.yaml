type: performance
area: Checks
summary: |
  `signote check` now reports thousands of misspelt claims in seconds.
