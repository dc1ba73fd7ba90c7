type: fix
summary: Running Prettier on the export or on `pages` blocks nothing, and a corrected sign in the export is not overwritten.
