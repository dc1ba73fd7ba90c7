type: fix
area: Checks
summary: |
  More changes that no caller can notice now need no entry.
details: |
  These are a wider parameter type, a narrower return type, an optional parameter whose name starts with an underscore,
  and a subclass's override of a new method. Also, removing a parameter is no longer a break if the source shows that
  `**kwargs` passes it on to something that takes it.
