type: fix
summary: |
  `lint` no longer takes a file in Git LFS, or with another filter, for changed because it was touched.
