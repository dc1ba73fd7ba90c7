type: fix
area: Impact
summary: |
  `signote impact` no longer skips lines that may fail: under a version test that it cannot work out, in a `try` whose
  handler exits or leaves a name `None`, in a script without `.py`, and in `%time` or `%timeit`.
details: |
  It reads notebooks of any size. An annotation counts only where it is evaluated, as in a pydantic model. A break
  that holds only on Windows, on macOS or for your oldest Python is reported as such. Code for a Python that your
  `requires-python` rules out is not reported.
