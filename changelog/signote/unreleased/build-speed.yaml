type: performance
area: The site
summary: |
  A site of many releases builds about a quarter faster with MkDocs.
