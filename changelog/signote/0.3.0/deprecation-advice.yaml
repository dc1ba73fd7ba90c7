type: fix
area: The site
summary: |
  If a deprecation message recommends several names, or one from another package, signote now shows them all. A symbol's
  page and `signote history` say when it, or one of its parameters, was deprecated.
details: |
  The JSON of a change gains `replacements`, and `replacement` is the first of them. Run `signote snapshot --refresh` to
  get them for recorded releases.
