type: fix
area: Workflow
summary: |
  The notes of a final release no longer lose a pre-release's entry that names a symbol by an alias, if the symbol has
  moved since.
