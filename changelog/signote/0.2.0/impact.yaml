type: feature
summary: |
  `signote impact OLD NEW` finds the lines of your code that an upgrade of a library breaks.
details: |
  It reads both releases and your code, and installs and runs nothing. It can also check a published package, or the
  packages in an environment that depend on the library. `signote.impact` does the same from Python.
api:
  - change: added
    symbol: signote.impact
  - change: added
    symbol: signote.Impact
  - change: added
    symbol: signote.Use
