type: fix
summary: A deleted function or module is a removal, even if `__init__` still imports it.
details: |
  A renamed package is a move. A symbol that moves is compared on the way, and one that is imported back stays public.
