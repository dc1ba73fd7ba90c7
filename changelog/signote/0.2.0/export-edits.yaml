type: fix
area: Publishing
summary: |
  If you change only a sign in the export, such as `+` to `-`, signote now notices the edit and does not overwrite it.
