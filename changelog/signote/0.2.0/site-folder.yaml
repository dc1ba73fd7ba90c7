type: fix
area: The site
summary: |
  `signote build` no longer erases a site that was written by hand, or a file that you added to a built one. It stops
  rather than overwrite a file that you edited. The new site takes the old one's place in one step.
migration: |
  If a script of yours edits the built files in `site/`, delete that folder before the next `signote build`.
