type: feature
summary: What source no longer shows is reported as hidden.
details: |
  A function that becomes compiled, or takes `(*args, **kwargs)`, used to count as unchanged. `signote diff`, `history`,
  `upgrade` and the site now list it, and `check` and `lint` warn with `hidden-api`. A claim about it is unverifiable.
api:
  - change: added
    symbol: signote.hidden
