type: fix
summary: |
  `signote impact` knows the result of a factory without annotations, the members of a union, and the parameters of an
  override. It doubts a callback or a hook that is now given more, and a list for what became `*args`.
details: |
  Its advice names the method of your own class, and the new keyword that the old release warned of. A default of
  `"deprecated"` is no change.
