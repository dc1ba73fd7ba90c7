type: fix
area: Reading the API
summary: |
  `signote diff` now lists a changed symbol's other public paths in text and Markdown too.
