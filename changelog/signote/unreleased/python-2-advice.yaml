type: fix
summary: A module in Python 2 is named as such, without advice to install a newer Python.
