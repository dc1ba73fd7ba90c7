type: feature
area: Workflow
summary: |
  What one of the `experimental-decorators` marks may change without a major version or a deprecation.
