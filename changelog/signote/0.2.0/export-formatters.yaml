type: fix
area: Publishing
summary: |
  Running Prettier on the export, or on the files of `signote pages`, no longer stops signote from updating them.
