type: feature
summary: The export can be reStructuredText, with `--format rst` or in a file whose name ends in `.rst`.
