type: fix
area: Publishing
summary: |
  A final release keeps the highlights of its candidates, and their fixes and security notes even if a claim was taken
  back. `signote release` names each entry that it omits.
