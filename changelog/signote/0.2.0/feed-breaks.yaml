type: fix
area: The site
summary: The feed lists the breaking changes that have no note, and the pages announce the feed.
