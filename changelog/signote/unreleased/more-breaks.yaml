type: feature
summary: More breaks are found.
details: |
  They are a new abstract method, a named tuple's new field, lost hashability, another number of type parameters, a
  coroutine that becomes an asynchronous generator, and a base that is swapped for another of the same name. A release
  that is out does not fail for them.
