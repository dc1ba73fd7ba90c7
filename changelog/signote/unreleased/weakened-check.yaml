type: feature
summary: "`signote lint` says when a branch weakens its own check, and when there is nothing to compare."
details: |
  The new rules are `weakened-check`, `nothing-to-check` and `untracked-entry`. A pull request that is not checked out,
  an empty submodule and a sparse checkout without the changelog are exit 2. Submodules are read at any ref.
