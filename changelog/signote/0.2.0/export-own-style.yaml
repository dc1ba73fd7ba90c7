type: feature
area: Publishing
summary: |
  The export can now continue a changelog that you kept by hand, in that changelog's style.
details: |
  The new settings are `export-after`, `export-heading`, `export-section` and `export-bullet`. With `export-undocumented
  = false`, the export also leaves out the API changes that have no entry.
