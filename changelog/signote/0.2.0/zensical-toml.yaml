type: fix
area: The site
summary: '`signote build` keeps the documentation of a project that has a zensical.toml, and adds the changelog to it.'
