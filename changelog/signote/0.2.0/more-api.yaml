type: feature
area: Reading the API
summary: |
  signote now finds more of a library's API.
details: |
  It now reads:

  - modules that only import names;
  - the members of exported instances;
  - modules that replace themselves with a lazy object;
  - names that a loop puts into `globals()`;
  - keyword parameters that a decorator's wrapper adds;
  - functions that a factory makes.
