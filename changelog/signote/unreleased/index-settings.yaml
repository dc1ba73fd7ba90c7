type: feature
summary: |
  The package index is found in `UV_DEFAULT_INDEX`, in extra indexes and in pip's and uv's configuration files, and the public one is asked last.
