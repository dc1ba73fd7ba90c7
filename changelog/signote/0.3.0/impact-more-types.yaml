type: fix
area: Impact
summary: |
  `signote impact` works out more types: what a factory without annotations returns, the members of a union, and the
  parameters of an overriding method.
details: |
  It reports `may-break` for a callback that is now given more arguments, and for a list that is passed to what became
  `*args`. Its advice names the new keyword that the old release warned about.
  It follows a call through `functools.cache` and an executor's `submit`.
