type: fix
area: Reading the API
summary: |
  A comment or a string can no longer change the API that signote finds. Nor does a decorator make a property just
  because of its name.
