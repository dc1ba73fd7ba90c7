type: breaking
area: The site
summary: |
  `signote build` no longer cleans up after 0.1.0. In a site that 0.1.0 built, it keeps the files that it does not
  recognise, or stops. The upgrade guide forgets the ticks that a reader made on such a site.
migration: |
  If 0.1.0 was the last to build your site, delete its folder once.
