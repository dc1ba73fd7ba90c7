type: feature
summary: A stubs-only distribution is read as the package that it describes, so `acme-stubs/` is `acme`.
