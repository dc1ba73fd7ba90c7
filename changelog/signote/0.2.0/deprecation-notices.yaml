type: feature
area: Reading the API
summary: |
  signote now detects a deprecated parameter from a notice in the docstring, or from a warning that is issued when a
  caller passes it.
details: |
  If a deprecation message names a replacement or the version of removal, `signote diff` and the site show them, and
  `signote new` puts them into the claim.
