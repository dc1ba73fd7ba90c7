type: feature
area: Reading code
summary: |
  signote follows your package's own code, without running it: decorators, factories, loops, `setattr`, `globals()`,
  `sys.modules`, metaclasses and `__getattr__`. `diff`, `lint` and `impact` all use this one reading.
