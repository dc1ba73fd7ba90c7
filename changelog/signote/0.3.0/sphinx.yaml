type: feature
area: The site
summary: |
  `signote.sphinx` puts the notes into Sphinx documentation with `.. signote::`, and labels autodoc's entries with
  "Added in", "Changed in" and "Deprecated in". It needs the `sphinx` extra.
api:
  - change: added
    symbol: signote.sphinx
