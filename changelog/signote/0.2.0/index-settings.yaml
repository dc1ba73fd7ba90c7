type: feature
area: Sources
summary: |
  signote now finds your package indexes in `UV_DEFAULT_INDEX`, in the settings for extra indexes, and in pip's and uv's
  configuration files. It asks the public index last.
