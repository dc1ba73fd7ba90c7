type: feature
area: Workflow
summary: The GitHub Action keeps signote's cache between runs, unless you set `cache` to `false`.
