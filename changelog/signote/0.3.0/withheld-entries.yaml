type: security
area: The site
summary: |
  An unreleased `security` entry, and any entry that git ignores, no longer reaches a page, the feed, the search index or a
  data file. The build names each one that it leaves out.
