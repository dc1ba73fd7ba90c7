type: breaking
area: Reading code
summary: |
  signote no longer compares two snapshots that were read by different versions of signote, or with different settings.
details: |
  `signote check`, `signote release` and `signote diff` read the older release's code again, and stop with exit code 2 if
  it is out of reach. `signote lint` needs only the merge base. What this version finds in a release that an earlier one
  recorded is a note.
migration: |
  Run `signote snapshot --refresh` in a full clone, and commit the result. Or fetch the last release's tag in CI.
