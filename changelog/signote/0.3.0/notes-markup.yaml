type: feature
area: The site
summary: |
  Entries can use Sphinx's cross-reference roles, mkdocstrings' `[text][pkg.name]` and admonitions. A link to a file
  of your documentation leads to its page.
