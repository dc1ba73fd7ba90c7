type: feature
summary: An entry that the export lists as breaking because of a claim says what breaks.
