type: performance
area: Checks
summary: |
  After an edit to a function's body or signature, `lint` and `check` reuse the rest of the last reading. Reading a
  large package from an empty cache is faster too.
