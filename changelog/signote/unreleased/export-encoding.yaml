type: fix
area: Publishing
summary: An export that was saved as UTF-16 stays UTF-16 when it is written again.
