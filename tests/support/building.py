"""Builds a small library's site, and reads it."""

import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from tests.support.library import CORE, TIMEOUT_CLAIM, WITH_TIMEOUT, Library, entry

HOST = {
    "mkdocs.yml": "site_name: Host\nsite_url: https://example.com/docs/\n"
    "theme: {name: material, palette: {primary: teal}}\n"
    "nav:\n  - Start: index.md\n  - Guide: guide.md\n",
    "docs/index.md": "# Start\n",
    "docs/guide.md": "# Guide\n",
}
builders = pytest.mark.parametrize("builder", ["mkdocs", "zensical"])


def two_releases(root):
    library = Library.create(root)
    library.release("1.0.0", CORE)
    library.release("1.1.0", WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM, summary="Sending can time out."))
    return library


def build(library, *arguments):
    result = library.signote("build", *arguments)
    assert result.code == 0, result.out + result.err
    return result


def mkdocs(library):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    return subprocess.run(command, cwd=library.root, capture_output=True, text=True)


def page(library, path):
    return BeautifulSoup((library.root / "site" / path / "index.html").read_text(), "html.parser")


def navigation(library, path=""):
    return [link.text.strip() for link in page(library, path).select(".md-nav--primary a.md-nav__link")]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
