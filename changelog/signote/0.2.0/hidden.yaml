type: feature
area: Checks
summary: |
  If the source no longer shows a name or a signature that it showed before, signote now reports the symbol as hidden.
details: |
  A function that became compiled, or that now takes `(*args, **kwargs)`, used to count as unchanged. `signote diff`,
  `history`, `upgrade`, the site and the new function `signote.hidden` now list it. `check` and `lint` warn with the new
  rule `hidden-api`. A claim about such a symbol is unverifiable.
api:
  - change: added
    symbol: signote.hidden
