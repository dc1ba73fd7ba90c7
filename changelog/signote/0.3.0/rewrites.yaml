type: feature
area: The site
summary: |
  The page of a release with very many changes splits a large area by module, and folds a long list of breaks.
