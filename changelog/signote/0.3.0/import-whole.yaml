type: fix
area: Adopting
summary: |
  `signote import` reads each `.. changelog::` directive as a release, and leaves out the releases of another package in
  the same file. It warns if the releases that it found differ much from your tags.
