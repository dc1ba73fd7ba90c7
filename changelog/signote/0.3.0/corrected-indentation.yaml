type: fix
area: Publishing
summary: |
  `export` and `release` no longer undo an indentation that someone corrected in the exported file, and signote keeps
  the permissions of each file that it rewrites.
migration: |
  If a formatter has changed a code block in the export, and you then edit that release's notes, `export` stops. Copy
  the formatted code into its entry.
