type: feature
area: Adopting
summary: |
  `signote init` now works out more of your project's setup, and sums up what it wrote in a few lines.
details: |
  - It recognises calendar versions, and sets `versioning` to their scheme, such as `YY.MINOR.MICRO`.
  - It lists abandoned pre-releases in the new setting `skip-tags`, which names the tags that are not releases.
  - For a long history, it sets `snapshots = "delta"`.
  - It reads the project's name from setup.cfg or setup.py.
  - It adds `site/` to .gitignore.
