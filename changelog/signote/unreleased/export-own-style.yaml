type: feature
summary: |
  The export can continue a changelog that you kept by hand, in its style: see `export-after`, `export-heading`,
  `export-section` and `export-bullet`. `export-undocumented = false` leaves out the API changes without a note.
