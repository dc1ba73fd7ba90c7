type: fix
area: The site
summary: |
  The upgrade guide no longer gives a false all-clear. An area holds the changes without a note beside its notes, a
  parameter's name matches, and a name that no release has is pointed out. A changed default, and a position that went
  to a new `*args`, are on the checklist, and so among its `breaks` in the JSON, with `breaking` false.
