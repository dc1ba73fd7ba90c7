type: breaking
area: Workflow
summary: |
  `hidden-api`, `unverifiable-claim` and `weakened-check` are errors, so a green `signote lint` needs no `--strict`.
details: |
  `unchecked` no longer excuses a claim that the source refutes. A release that is already out does not fail for this.
  If there is no baseline and the merge base does not parse, lint exits 2: name an earlier commit with `--base-source`.
migration: |
  Add `unchecked: <reason>` to each unreleased claim that `signote check` cannot verify, and settle each `hidden-api` as
  its finding says. Merge a setting that weakens the check in a branch of its own. Where signote misreads the code, add a
  row to `ignore`. To keep a warning, set it in `rules`: `rules = { hidden-api = "warning" }`.
