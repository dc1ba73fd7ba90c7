type: fix
area: Reading the API
summary: |
  If you move a symbol to another module and change it, signote now reports the change too.
details: |
  A symbol that you move and import back stays public at its old path. A renamed package is reported as a move.
