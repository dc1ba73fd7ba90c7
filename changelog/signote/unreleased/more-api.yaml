type: feature
summary: signote reads more of what a library offers.
details: |
  That is modules that only import, the members of exported instances, lazy module objects, loops that fill `globals()`,
  a wrapper's own keywords, and functions that factories make.
