type: fix
area: Publishing
summary: |
  The site now lists a new parameter as added, as `signote diff` does, and counts a removed parameter as removed. It
  used to call both changed.
