type: feature
area: Impact
summary: |
  `signote impact --base main` checks every dependency that a branch moves in uv.lock, poetry.lock, pdm.lock, pylock.toml
  or pinned requirements: in your code, and in the other locked packages. OLD and NEW may also be two lock files.
details: |
  The report tells each change once, and counts the uses that could not be checked for want of a type. `--strict` also
  fails on `may-break`. In the JSON, each use has `library`, and `upgrades` lists what moved.
  `signote.impact` takes two lock files too.
