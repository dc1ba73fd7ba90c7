type: fix
area: Reading the API
summary: |
  On Python 3.14, signote no longer crashes on a parameter whose default is a template string.
