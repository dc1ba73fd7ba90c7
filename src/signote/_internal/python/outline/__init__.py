"""Reads one module, by itself, into plain data that can be cached."""
