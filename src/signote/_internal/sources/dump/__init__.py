"""Reads what `griffe dump` wrote, as modules that declare the same API."""
