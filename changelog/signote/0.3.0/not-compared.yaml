type: fix
area: The site
summary: |
  Each release's page and feed item says what was not compared, and a feed item names the changes that have no note. The
  overview counts a symbol that gains or loses a parameter as changed.
