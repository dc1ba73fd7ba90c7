format: 1
date: 2026-12-31
previous: 0.2.0
highlights: |
  signote now follows your package's own code, such as decorators, factories and `__getattr__`, and finds breaks that a
  signature does not show. `signote impact --base main` checks all that a lock file moves, and your mkdocstrings or Sphinx
  reference can say when each symbol was added, changed or deprecated.

  After you upgrade, run `signote snapshot --refresh` in a full clone, and commit the result.
