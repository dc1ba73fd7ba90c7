type: fix
area: Reading code
summary: |
  signote reads a private package index as pip and uv do. It uses their certificates and trusted hosts, goes on after a
  403 from an extra index, prefers `uv.toml` to `[tool.uv]`, and follows `index-strategy`.
details: |
  Unless a setting names certificates, the operating system's are trusted. `==1.0` also finds `1.0+cpu`, and the
  wheel with the highest build tag wins.
