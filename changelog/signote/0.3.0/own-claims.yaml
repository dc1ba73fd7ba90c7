type: fix
area: Workflow
summary: |
  If a branch changes a symbol that an earlier entry already claims, `signote lint` now asks for a claim of the branch's
  own. Deleting or renaming another entry no longer counts as adding one.
migration: |
  If lint now fails on such a branch, run `signote new`.
