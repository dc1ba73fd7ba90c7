type: fix
summary: A branch that changes only comments, docstrings or formatting needs no entry.
