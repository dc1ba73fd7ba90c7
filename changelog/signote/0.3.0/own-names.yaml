type: fix
area: Reading code
summary: |
  A change is reported under a symbol's own name, and no longer under an alias in the same module. Claims that use the
  alias still count.
details: |
  A new overload no longer counts as a changed type. `from typing import *`, `ParamSpec` and the type parameters in a
  griffe dump are read correctly.
