type: fix
area: Impact
summary: |
  `signote impact` no longer skips lines that may fail: under a version test that it cannot work out, in a `try` whose
  handler exits or leaves a name `None`, in a script without `.py`, and in `%time` or `%timeit`.
details: |
  It reads notebooks of any size. An annotation counts only where it is evaluated, as in a pydantic model.
