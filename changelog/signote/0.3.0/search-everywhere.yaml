type: fix
area: The site
summary: |
  Searching for a symbol's full name gives the same results on every page of a Material site, in any letter case. It
  also finds the notes that only mention the name. On the symbols page, an inexact name gives a list to choose from.
