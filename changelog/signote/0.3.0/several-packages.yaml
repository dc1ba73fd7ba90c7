type: feature
area: Reading code
summary: |
  One project can have several packages. By default signote watches every package that the distribution ships, as `attr`
  beside `attrs`. `package` and `source` take lists, `--package` can be repeated, and names that come from another
  distribution in the repository are read there. `init` names each distribution of a workspace.
migration: |
  To watch only one of a distribution's packages, as before, name it in `package`, or with `--package`.
