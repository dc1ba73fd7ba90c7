type: feature
area: Reading code
summary: |
  An extra or a command that is gone, and a narrower `requires-python`, are now changes that need a claim:
  `extra-removed`, `command-removed`, `python-raised` and `python-dropped`. The first two are breaking.
migration: If your unreleased changes include one of these, run `signote new` to draft its claim.
