type: feature
area: The site
summary: '`signote build --changelog-only` and `signote serve --changelog-only` need none of the plugins in your mkdocs.yml.'
