type: breaking
area: Workflow
summary: |
  `signote release` stops if the package has uncommitted changes, since the snapshot would record code that the tag
  may lack. The changelog, and the version in `version-files`, may be uncommitted. An edit counts even if git is told to
  overlook it, as with `--skip-worktree`.
migration: |
  Commit your code before `signote release`. If a script sets the version first, commit that too, or list the file in
  `version-files`.
