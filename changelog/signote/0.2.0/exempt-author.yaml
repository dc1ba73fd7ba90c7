type: fix
area: Checks
summary: |
  `exempt.authors` is now compared with the pull request's author, or with the authors of all its commits. Who started
  the CI run no longer matters.
