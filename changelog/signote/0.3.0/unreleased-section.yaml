type: feature
area: Adopting
summary: |
  `signote init --minimal` moves the notes under your changelog's "Unreleased" heading into entries.
