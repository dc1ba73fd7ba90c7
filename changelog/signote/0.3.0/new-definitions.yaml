type: performance
area: Reading code
summary: |
  After you add or remove a method, a function, a class, an attribute or a constant, `lint` and `check` read only those
  symbols again, where nothing else depends on them. That holds for a wheel too.
