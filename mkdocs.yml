site_name: signote
site_description: Release notes that are checked against your library's real API.
theme:
  name: material
  variant: classic # makes Zensical look the same
  font: false # web fonts would come from another host
  icon:
    logo: material/text-box-check-outline
  features:
    - content.code.copy
    - navigation.sections
    - navigation.top
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      accent: indigo
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      accent: indigo
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
markdown_extensions:
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.highlight
  - pymdownx.superfences
plugins:
  - search:
      separator: '[\s\-,:!=\[\]()"`/]+|\.(?!\d)'
  - signote
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [signote.griffe]
            filters: ["!^_"]
            heading_level: 2
            members_order: __all__
            separate_signature: true
            show_docstring_modules: false
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
validation:
  anchors: warn
nav:
  - Start:
      - Overview: index.md
      - Tutorial: tutorial.md
      - Adopting: adopting.md
      - A declared API: declared-api.md
      - Importing old notes: importing.md
  - Use:
      - Entries: entries.md
      - Lint and new: lint.md
      - Releasing: releasing.md
      - Export: export.md
      - The site: site.md
      - The upgrade guide: upgrading.md
      - Building the site: building.md
      - In your API reference: reference.md
      - What an upgrade breaks: impact.md
      - CI: ci.md
  - Reference:
      - Commands: commands.md
      - Configuration: configuration.md
      - Checks and rules: rules.md
      - API and changes: public-api.md
      - Sources and the cache: sources.md
      - Python API: python-api.md
      - Performance: performance.md
      - Contributing: contributing.md
  - Release notes:
      - TensorFlow example: changelog/tensorflow/index.md
      - signote: changelog/signote/index.md
