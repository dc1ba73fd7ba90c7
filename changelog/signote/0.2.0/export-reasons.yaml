type: feature
area: Publishing
summary: |
  If the export lists an entry as breaking because of one of its claims, it now says what breaks.
