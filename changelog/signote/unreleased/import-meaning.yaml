type: fix
area: Importing
summary: |
  `signote import` keeps more of the original's meaning.
details: |
  - `Backwards incompatible changes in 5.1` and `Expired deprecations` are breaking, and `Upgrades` are not. A heading
    that mixes fixes and other changes keeps its title.
  - Highlights, contributors and explaining paragraphs no longer become entries. Contributors go to the new
    `contributors` key of release.yaml.
  - A folder's other pages, reno's Sphinx pages and changie's released fragments no longer become unreleased entries.
  - Admonitions, simple HTML and anonymous links become Markdown. Sphinx's placeholders are left out and reported.
