type: fix
summary: |
  One of several projects reads the package of its own name, also if it sets `distribution`.
