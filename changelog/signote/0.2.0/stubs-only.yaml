type: feature
area: Sources
summary: |
  signote now reads a stubs-only distribution as the package that it describes: `acme-stubs/` is read as `acme`.
