type: performance
area: Reading code
summary: |
  After you add a method, a function or a class, `lint` and `check` read only the new symbols again, where nothing else
  depends on them.
