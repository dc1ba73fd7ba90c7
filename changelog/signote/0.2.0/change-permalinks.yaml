type: feature
area: The site
summary: Each API change on a release's page has a permalink, and a search for the symbol's full name lands on it.
details: |
  The page's figures now count what its filters show, and the overview counts each changed symbol once. A phone gets the
  page's contents, and long names wrap between their words.
