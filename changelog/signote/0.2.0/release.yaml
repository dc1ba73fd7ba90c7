format: 1
date: 2026-12-25
previous: 0.1.0
highlights: |
  A green lint now means that the branch was checked: what goes out of sight, and a setting that hides a finding, are
  reported. `signote impact` finds the lines of your code that an upgrade breaks, and `signote init --minimal` sets signote
  up in five files.
