type: fix
summary: Comments and strings no longer change what is read, and a decorator's name no longer makes a property.
