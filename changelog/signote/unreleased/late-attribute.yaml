type: fix
area: Publishing
summary: Symbol history no longer calls an attribute removed when it is now set by a method other than the constructor.
