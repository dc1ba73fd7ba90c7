type: fix
summary: The baseline is the nearest release that the branch descends from, and not an abandoned pre-release.
