type: fix
area: The site
summary: |
  With Zensical, `signote build` finds files that a page includes from outside `docs_dir`, and accepts `docs_dir = "."`.
  Cross-references of mkdocstrings no longer lead to the changelog by mistake. signote also reads a properdocs.yml.
