type: fix
area: Publishing
summary: |
  `signote export --format github` now puts each paragraph on one line, because GitHub shows every line end as a break.
details: |
  If the notes are too long for GitHub, signote now leaves out all details together, and later all migration notes
  together. Breaking changes are still the last to go.
