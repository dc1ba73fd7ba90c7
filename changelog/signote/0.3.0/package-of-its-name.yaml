type: fix
area: Reading code
summary: |
  In a repository with several projects, a project's name is the default for its `package` even if it sets
  `distribution`.
