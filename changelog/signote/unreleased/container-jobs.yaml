type: fix
summary: |
  `check --format github` and the action work in a container job, and the action's Python starts on a self-hosted runner.
