type: feature
area: Sources
summary: |
  signote can now read an API from a JSON file that `griffe dump` wrote, as in `signote check --source api.json`.
details: |
  With `griffe dump --force-inspection`, this lets you check compiled and generated APIs. signote itself still runs none
  of your code.
