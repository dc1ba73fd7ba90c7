type: fix
area: The site
summary: |
  Searching for a full name gives the same answer on every page of a Material site, in any letter case, and also where
  only a note's text has the name. On the symbols page, a loose match gives a list.
