type: fix
summary: A template string as a default no longer crashes signote on Python 3.14.
