type: breaking
area: Reading code
summary: |
  Files that git ignores are not read, so their names and values cannot reach a snapshot or the site.
details: |
  Earlier versions recorded them. Look for secrets in the `api.txt` of each release that you cut from a working tree.
  `signote snapshot --refresh` takes them out of the snapshots, but not out of git's history.
migration: |
  If such files are generated and hold a part of your API, check the built wheel, with `--source`.
