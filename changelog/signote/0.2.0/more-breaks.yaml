type: feature
area: Checks
summary: |
  signote now detects more breaking changes. They do not fail a release that is already out.
details: |
  These now count as breaks:

  - a new abstract method;
  - a new field in a named tuple;
  - a class that is no longer hashable;
  - a different number of type parameters;
  - a coroutine that becomes an asynchronous generator;
  - a base class that is replaced by another of the same name.
