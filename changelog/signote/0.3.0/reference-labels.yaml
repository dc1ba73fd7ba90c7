type: feature
area: The site
summary: |
  `signote.griffe` labels symbols and parameters in a mkdocstrings reference with the release that added, changed or
  deprecated them, and links to the note. It works under MkDocs and Zensical.
api:
  - change: added
    symbol: signote.griffe
