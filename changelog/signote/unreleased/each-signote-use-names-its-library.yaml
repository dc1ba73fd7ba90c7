type: feature
summary: Each `signote.Use` names its `library`.
api:
  - change: parameter-added
    symbol: signote.Use
    parameter: library
    default: ''
