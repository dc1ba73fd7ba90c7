"""A griffe extension, for mkdocstrings: list `signote.griffe` under `extensions`."""

from signote._internal.extensions.griffe import Labels

__all__ = ["Labels"]
