"""Evaluates Python abstractly and on demand. It knows nothing of what is public, of changes or of entries."""
