type: fix
area: The site
summary: |
  The upgrade guide's filters no longer hide changes that concern you. An area includes the changes without a note, you
  can filter by a parameter's name, and a misspelt name is pointed out.
details: |
  The checklist also has changed defaults, and positions that went to a new `*args`. In the JSON these are among its
  `breaks`, with `breaking` false.
