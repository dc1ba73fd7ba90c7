type: fix
area: The site
summary: |
  The site builds with signote's plugin disabled, and beside mkdocs-static-i18n, the git plugins and the navigation plugins.
  Its links work with the offline plugin and with `use_directory_urls: false`.
