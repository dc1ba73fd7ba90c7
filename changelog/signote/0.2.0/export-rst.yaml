type: feature
area: Publishing
summary: |
  signote can now export reStructuredText. Use `--format rst`, or export to a file whose name ends in `.rst`.
