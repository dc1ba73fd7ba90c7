type: fix
area: The site
summary: |
  `signote build` with Zensical finds files that a page includes from outside `docs_dir`, takes `docs_dir = "."`, and no
  longer draws mkdocstrings' cross-references to the changelog. A properdocs.yml is read as an mkdocs.yml is.
