type: fix
area: Workflow
summary: |
  A branch that changes only the version number needs no entry, and `nothing-to-check` no longer fails a branch that
  leaves the package alone. Among several projects, a finding names the `--project` that needs the entry.
