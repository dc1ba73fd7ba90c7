type: fix
area: Adopting
summary: |
  `signote import` keeps a note that is only an emoji, and deletes the temporary file of an import that was killed.
