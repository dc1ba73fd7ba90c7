type: feature
area: Checks
summary: |
  `signote lint` no longer passes silently when it could not check the branch in full.
details: |
  There are three new rules:

  - `weakened-check`: the branch hides a finding by editing a setting.
  - `nothing-to-check`: the settings or the code leave no API to check.
  - `untracked-entry`: an entry has not been added to git.

  Lint now exits 2 if the pull request is not checked out, a submodule that the API needs is empty, or a sparse checkout
  lacks the changelog. It can now read a submodule at any git ref.
