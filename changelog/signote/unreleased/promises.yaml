type: feature
area: Reading code
summary: |
  An extra or a command that is gone, and a higher `requires-python`, are now changes that need a claim:
  `extra-removed`, `command-removed` and `python-raised`. The first two are breaking.
migration: If your unreleased changes include one of these, run `signote new` to draft its claim.
