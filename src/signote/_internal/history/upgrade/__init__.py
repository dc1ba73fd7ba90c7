"""The upgrade guide: what it takes to go from one release to a later one."""
