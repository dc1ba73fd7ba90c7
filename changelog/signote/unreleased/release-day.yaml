type: feature
summary: '`signote release` finds the pull request of each entry, and can write the version into your files.'
details: |
  List those files in `version-files`. The command also takes `major`, `minor` or `patch`, and `--format json`.
  `signote new` takes `--issue`, `--pr` and `--author`.
