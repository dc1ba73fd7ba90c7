type: fix
summary: |
  `exempt.authors` goes by the pull request's author or by all its commits, and no longer by whoever started the run.
