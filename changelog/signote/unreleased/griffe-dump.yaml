type: feature
summary: A SOURCE may be a JSON file that `griffe dump` wrote.
details: |
  With `griffe dump --force-inspection`, compiled and generated APIs can be checked, while signote itself runs nothing.
