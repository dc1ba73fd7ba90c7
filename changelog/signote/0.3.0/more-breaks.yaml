type: feature
area: Reading code
summary: |
  signote reports breaks that a signature does not show: a function that becomes a generator, stops being a context
  manager or only raises; a class that becomes final or gains `__slots__`; an attribute with only its annotation left; a
  lost `__version__`; a submodule that `import pkg` no longer binds; and a new argument that overrides have to take.
details: |
  A changed type is now breaking if it provably no longer fits, as from `str` to `bytes`, and so is an enum member's
  new value. A definition that moves under a test which source cannot settle is hidden.
migration: |
  If `check` now finds such a break among your unreleased changes, run `signote new` to draft its claim. If a
  `type-changed` or `value-changed` claim is now breaking, give its entry a `migration`.
