"""Reads callers' code, and finds the lines in it that an upgrade of a library breaks."""
