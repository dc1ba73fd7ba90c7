type: fix
area: Publishing
summary: |
  A symbol's history no longer shows an attribute as removed when it is now set by a method other than the constructor.
