type: fix
area: Reading code
summary: |
  A change is reported under a symbol's own name, and no longer under a shorter alias beside it. Claims that use the
  alias still count. A new overload is no changed type, and `from typing import *`, `ParamSpec` and a griffe dump's type
  parameters are read rightly.
