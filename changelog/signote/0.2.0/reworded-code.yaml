type: fix
area: Checks
summary: |
  A branch that changes only comments, docstrings or formatting no longer needs an entry.
