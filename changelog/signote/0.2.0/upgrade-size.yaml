type: performance
area: The site
summary: The upgrade page's data grows as the snapshots do, also when one function changes in every release.
