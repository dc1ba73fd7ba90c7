type: feature
area: Checks
summary: |
  Snapshots have a new format, whose checksum also covers the header. Your old snapshots still work.
details: |
  This version reads some code differently from 0.1.0. If it cannot read your baseline's code again, as in a shallow
  clone, it still compares nearly everything. The new rule `outdated-snapshot` names what it had to leave out.
migration: |
  signote 0.1.0 cannot read the new snapshots, so upgrade CI, hooks and your own installation together. To bring your
  recorded releases up to date, run `signote snapshot --refresh`.
