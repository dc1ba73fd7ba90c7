type: fix
summary: |
  In GitHub's merge queue, `lint` no longer asks for an entry that a label or an author had made needless, and the action lints there.
