type: fix
area: Publishing
summary: |
  The site files a new parameter under added, as `signote diff` does, and counts a removed parameter as removed. It used to call both changed.
