type: fix
summary: The feed lists the breaking changes that have no note, and the pages announce the feed.
