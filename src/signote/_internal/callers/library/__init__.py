"""What one release of the library does when callers use it. Private names count too."""
