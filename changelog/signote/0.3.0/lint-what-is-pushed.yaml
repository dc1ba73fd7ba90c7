type: fix
area: Workflow
summary: |
  The `pre-push` hook lints the commit that is pushed, whatever is checked out. In CI, a stale `origin/main` no longer
  wins over the parent of the pull request's merge commit.
