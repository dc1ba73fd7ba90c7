type: fix
summary: Changes that no caller can notice need no entry.
details: |
  That is a wider parameter type, a narrower result, an optional parameter with an underscore, and a new override of a
  new method. A keyword that `**kwargs` provably still takes is no break.
