type: fix
area: Workflow
summary: |
  A final release keeps the entry of a pre-release that names an alias of a symbol, even if the symbol has moved since.
