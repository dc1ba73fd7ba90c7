type: fix
summary: |
  A company's index is read as pip and uv read it: with their certificates and trusted hosts, past a 403 from an extra
  index, with `uv.toml` before `[tool.uv]`, and by `index-strategy`. `==1.0` finds `1.0+cpu`, the highest build tag wins,
  and another project's file on a page is passed over.
