type: fix
area: The site
summary: |
  `signote serve` removes its temporary folders when it is terminated, as it does on Ctrl-C.
