type: feature
area: Adopting
summary: |
  `signote import` now prints a short summary of its audit for each release, and `signote check` no longer repeats those
  findings.
details: |
  - `signote import --full-report` prints each finding with its fix.
  - If a note names something that its release does not have, the audit says in which release the name came or went.
  - If 2.16.0 has notes but no snapshot, they are audited against the first recorded 2.16 release.
  - For releases that could not be audited, the import names the command that can record them.
