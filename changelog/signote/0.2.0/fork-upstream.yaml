type: fix
area: Checks
summary: |
  In a fork, `signote lint` now compares with the remote `upstream`, so other people's entries no longer count as yours.
