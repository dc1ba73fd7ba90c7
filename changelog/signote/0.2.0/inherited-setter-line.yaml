type: fix
area: Reading the API
summary: A finding about a property whose getter is in another file no longer points to a wrong line.
