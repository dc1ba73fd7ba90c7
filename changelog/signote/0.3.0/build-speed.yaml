type: performance
area: The site
summary: |
  A site of many releases builds about twice as fast with MkDocs, on Linux with two cores or more.
