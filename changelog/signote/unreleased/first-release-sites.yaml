type: breaking
area: The site
summary: |
  `signote build` no longer knows the files of a site that 0.1.0 built, other than its pages. It keeps and names those
  that the new site lacks, or stops if the theme left no mark.
migration: |
  Delete that site's folder once.
