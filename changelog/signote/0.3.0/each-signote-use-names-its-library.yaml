type: feature
area: Impact
summary: |
  `signote.Use` has a new field, `library`: the library whose upgrade affects the line.
api:
  - change: parameter-added
    symbol: signote.Use
    parameter: library
    default: ''
