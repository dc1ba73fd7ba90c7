type: fix
summary: |
  `signote impact` no longer passes over a line under a version test that it cannot work out, a handler that ends the
  program, a name that a handler leaves `None`, a script without `.py`, or the Python in `%time` and `%timeit`.
details: |
  It reads the cells that IPython runs and notebooks of any size. An annotation counts where it is evaluated: in a
  pydantic model, and not in a project for Python 3.14.
