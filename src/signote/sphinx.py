"""A Sphinx extension: list `signote.sphinx` under `extensions`."""

from signote._internal.extensions.sphinx import setup

__all__ = ["setup"]
