type: fix
area: Adopting
summary: |
  `signote import` reads each `.. changelog::` directive as a release, and leaves out the releases of another package
  that shares the file. It says when the releases that it found are far apart from your tags.
