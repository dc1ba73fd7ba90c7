type: security
area: Sources
summary: |
  On Windows, signote no longer runs a `git.exe` that is in the checkout instead of the installed git.
