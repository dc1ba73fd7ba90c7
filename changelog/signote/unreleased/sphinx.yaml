type: feature
area: The site
summary: |
  `signote.sphinx`, from the `sphinx` extra, puts the notes into Sphinx documentation with `.. signote::`, and gives
  autodoc's entries the same labels.
api:
  - change: added
    symbol: signote.sphinx
