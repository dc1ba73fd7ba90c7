type: fix
area: Adopting
summary: |
  `signote import` makes no entry of a template's leftovers, such as "No changes to highlight", or of a list of
  contributors. It keeps a type that a note states with a label or a badge, and the release of a reno note whose id is
  in front.
