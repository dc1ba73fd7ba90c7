type: fix
area: Reading the API
summary: |
  signote no longer guesses at renames and moves. Without clear evidence, it reports a removal and an addition.
