type: fix
area: The site
summary: The upgrade guide no longer answers for other releases than those that you asked for without a warning.
details: |
  An unknown release in the address gives the nearest one under a warning, or no result. A release without a snapshot no
  longer hides the breaks around it, and two unrelated parameters no longer pass for a rename.
