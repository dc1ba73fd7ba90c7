type: fix
area: Publishing
summary: |
  `signote export --version` now accepts your project's tag, such as `acme-v1.2.0`.
