type: fix
area: Sources
summary: |
  signote now waits when a package index sends `Retry-After`. It also no longer calls an sdist damaged because the index
  serves it gzip-encoded.
