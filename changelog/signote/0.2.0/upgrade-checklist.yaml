type: feature
area: The site
summary: The upgrade checklist puts removals first, names the release of each change, and can be filtered.
details: |
  The page filters by area, and by names or code that you paste in. Its ticks survive a second tab and a change of the
  target. The page and `signote upgrade` list each symbol once and name what `exclude` leaves out. The JSON gains
  `checklist` and `excluded`.
