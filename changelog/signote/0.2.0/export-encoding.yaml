type: fix
area: Publishing
summary: |
  An export that was saved as UTF-16 now stays UTF-16 when signote writes it again.
