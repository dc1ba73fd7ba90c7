type: fix
area: The site
summary: |
  A list that is nested ten deep or more keeps its text, on the site and in the reStructuredText export.
