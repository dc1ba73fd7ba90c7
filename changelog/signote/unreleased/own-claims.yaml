type: fix
summary: |
  `signote lint` wants a branch's own claim for a second change to a symbol that an earlier entry claims. Deleting or
  renaming someone else's entry no longer counts as having one.
