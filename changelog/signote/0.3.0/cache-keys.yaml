type: fix
area: Reading code
summary: |
  The cache no longer hides that a wheel lost a compiled module, or that a version was uploaded again. signote asks the
  index each time, and reads the cached copy if the index cannot be reached.
