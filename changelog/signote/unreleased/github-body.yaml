type: other
area: Publishing
summary: |
  A GitHub release body that is too long loses all details at once, and all migration notes at once. Breaking changes are still the last to go.
