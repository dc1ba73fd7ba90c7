type: fix
summary: |
  `snapshot` stops with exit code 2 during an outage. The next run finishes one that was stopped or interrupted, and removes its temporary files.
