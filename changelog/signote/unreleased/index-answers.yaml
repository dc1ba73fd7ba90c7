type: fix
summary: An index's `Retry-After` is honoured, and an sdist that is served as gzip-encoded is no longer called damaged.
