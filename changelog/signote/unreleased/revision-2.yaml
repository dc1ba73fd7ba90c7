type: feature
summary: After an upgrade of signote, old snapshots are still compared on nearly everything.
details: |
  What cannot be compared is the finding `outdated-snapshot`. New snapshots have format 2, whose checksum covers the
  header; signote 0.1.0 cannot read them, so upgrade CI and hooks together. `signote snapshot --refresh` brings the
  recorded releases up to date.
