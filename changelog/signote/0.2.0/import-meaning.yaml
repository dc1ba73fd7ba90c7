type: fix
area: Adopting
summary: |
  `signote import` now sorts and converts old notes more accurately.
details: |
  - Notes under `Backwards incompatible changes in 5.1` or `Expired deprecations` become breaking. Notes under
    `Upgrades` do not. A heading that mixes fixes and other changes is kept as the area.
  - Highlights, contributors and explanatory paragraphs no longer become entries. Contributors go to the new
    `contributors` key of release.yaml.
  - Pages that are not release notes, reno's Sphinx pages and changie's released fragments no longer become unreleased
    entries.
  - Admonitions, simple HTML and anonymous links become Markdown. Sphinx's placeholders are left out and reported.
