type: fix
summary: Thousands of misspelt claims are reported in seconds.
