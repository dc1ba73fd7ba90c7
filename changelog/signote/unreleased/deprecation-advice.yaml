type: fix
area: The site
summary: |
  A deprecation keeps every name that its message recommends, those of other packages too, and the site says where it
  names none. A symbol's page and `signote history` tell when it, or one of its parameters, was deprecated. The JSON of a
  change gains `replacements`; `replacement` is the first of them. Run `signote snapshot --refresh` to get them for
  recorded releases.
