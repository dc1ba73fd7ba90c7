type: feature
summary: A parameter is deprecated by a warning when it is given, or by a notice in the docstring.
details: |
  The replacement and the version of removal that a message names are shown by `signote diff` and on the site, and
  `signote new` puts them into the claim.
