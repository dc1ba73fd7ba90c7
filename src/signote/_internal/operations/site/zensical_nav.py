"""Makes Zensical's navigation lead to the overviews and list no other page, wherever the project defines it."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml

from signote._internal.files import decode, write_atomically
from signote._internal.operations.site import navigation
from signote._internal.operations.site.content import Content
from signote._internal.operations.site.settings import SiteSettings

_LIST_ITEM = re.compile(r"^[ \t]*(?:[-*+]|\d+\.)[ \t]+(?:\[.*\]\((?P<link>.*)\)|(?P<text>.*?))[ \t]*$", re.MULTILINE)


def linked(nav: list[Any], content: Content) -> list[Any]:
    """A navigation, with one more item at its end if it does not lead to the pages yet."""
    nav = navigation.without(nav, content.left_out)
    is_linked = any(_leads_to(content, str(target)) for target in navigation.targets(nav))
    return nav if is_linked else [*nav, {navigation.TITLE: content.overviews[0]}]


def write_nav_files(settings: SiteSettings, content: Content, docs: Path) -> None:
    """Those of literate-nav and awesome-nav, which Zensical has built in. `docs` is a copy of the documentation."""
    overviews = [path.removeprefix(content.prefix) for path in content.overviews]
    if (options := settings.plugin("literate-nav")) is not None:
        name = str(options.get("nav_file", "SUMMARY.md"))
        _link_from_list(docs / name, content)
        titles = [navigation.TITLE, *(Path(path).parent.name for path in overviews[1:])]
        items = (f"* [{title}]({quote(path)})\n" for title, path in zip(titles, overviews, strict=True))
        _write_if_missing(docs / content.prefix / name, "---\nsearch: {exclude: true}\n---\n\n" + "".join(items))
    if (options := settings.plugin("awesome-nav")) is not None:
        name = str(options.get("filename", ".nav.yml"))
        _link_from_yaml(docs / name, content)
        _write_if_missing(docs / content.prefix / name, yaml.safe_dump({"nav": overviews}))


def _leads_to(content: Content, target: str) -> bool:
    """By a page, by their folder or by a wildcard."""
    path = target.removeprefix("./")
    return path in content.files or path.rstrip("/") in ("*", "**") or f"{path.rstrip('/*')}/" == content.prefix


def _link_from_list(file: Path, content: Content) -> None:
    text = decode(file.read_bytes(), file.name) if file.is_file() else ""
    items = list(_LIST_ITEM.finditer(text))
    if items and not any(_leads_to(content, item["link"] or item["text"] or "") for item in items):
        end = items[-1].end()
        write_atomically(file, f"{text[:end]}\n* [{navigation.TITLE}]({quote(content.overviews[0])}){text[end:]}")


def _link_from_yaml(file: Path, content: Content) -> None:
    with suppress(FileNotFoundError, yaml.YAMLError):  # Zensical says what is wrong with the file.
        values = yaml.safe_load(file.read_bytes())
        if isinstance(values, dict) and isinstance(values.get("nav"), list):
            write_atomically(file, yaml.safe_dump({**values, "nav": linked(values["nav"], content)}, sort_keys=False))


def _write_if_missing(file: Path, text: str) -> None:
    if not file.exists():
        write_atomically(file, text)
