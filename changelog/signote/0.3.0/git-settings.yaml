type: fix
area: Workflow
summary: |
  `log.showSignature`, `log.diffMerges`, `GIT_LITERAL_PATHSPECS` and `text=auto` no longer change a result. Lint leaves
  git's index alone, and a blobless clone gets its modules in one fetch.
