type: fix
area: Reading the API
summary: |
  If a module is written in Python 2, the error now says so. It used to advise installing a newer Python.
