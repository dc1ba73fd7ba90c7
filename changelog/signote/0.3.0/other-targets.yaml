type: feature
area: Reading code
summary: |
  Code is read for Linux, macOS and Windows, and for each Python that `requires-python` allows. A break on any of them
  is a break, and says on which.
migration: |
  If `check` now finds a change to something that only another platform or Python has, run `signote new` to draft its
  claim.
