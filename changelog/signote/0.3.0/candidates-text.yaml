type: fix
area: Publishing
summary: |
  The notes of a final release keep the highlights, fixes and security notes of its candidates. If a later candidate
  took a change back, `signote release` names the entry that it omits.
