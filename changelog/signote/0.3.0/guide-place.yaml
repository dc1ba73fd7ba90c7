type: feature
area: The site
summary: |
  The upgrade guide takes `2.7`, `v2.7.0` and `latest`, and keeps the reader's place after a reload or Back.
