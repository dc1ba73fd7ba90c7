type: feature
area: Importing
summary: |
  The audit of old notes is printed once, summed up by release, and `signote check` no longer repeats it.
details: |
  `signote import --full-report` prints each finding with its fix. `unknown-name` says in which other release a name
  came or went. Notes under a version without a snapshot are audited against the first recorded release of its line.
