type: fix
area: Checks
summary: |
  The GitHub Action and `signote check --format github` now work in a container job. The action also starts on a
  self-hosted runner.
