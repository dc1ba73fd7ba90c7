"""Makes a navigation lead to the overviews and list no other page, wherever the project defines it."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml

from signote._internal.files import decode, write_atomically
from signote._internal.operations.site.pages import Pages
from signote._internal.operations.site.settings import SiteSettings

TITLE = "Changelog"
"""That of the item which a navigation gains if it does not lead to the pages."""
_LIST_ITEM = re.compile(r"^[ \t]*(?:[-*+]|\d+\.)[ \t]+(?:\[.*\]\((?P<link>.*)\)|(?P<text>.*?))[ \t]*$", re.MULTILINE)


def targets(item: Any) -> Iterator[Any]:
    if isinstance(item, list | dict):
        for value in item.values() if isinstance(item, dict) else item:
            yield from targets(value)
    else:
        yield item


def titled_targets(item: Any) -> Iterator[str]:
    if isinstance(item, list):
        for value in item:
            yield from titled_targets(value)
    elif isinstance(item, dict):
        for title, value in item.items():
            yield from [value] if title and isinstance(value, str) else titled_targets(value)


def without(item: Any, paths: Set[str]) -> Any:
    """The same navigation without these pages, and without the sections that held nothing else."""
    if not paths:
        return item
    if isinstance(item, list):
        return [kept for value in item if (kept := without(value, paths))]
    if isinstance(item, dict):
        return {title: kept for title, value in item.items() if (kept := without(value, paths))}
    return None if item in paths else item


def linked(nav: list[Any], pages: Pages) -> list[Any]:
    """A navigation, with one more item at its end if it does not lead to the pages yet."""
    nav = without(nav, pages.left_out)
    is_linked = any(_leads_to(pages, str(target)) for target in targets(nav))
    return nav if is_linked else [*nav, {TITLE: pages.overviews[0]}]


def write_nav_files(settings: SiteSettings, pages: Pages, docs: Path) -> None:
    """Those of literate-nav and awesome-nav, which Zensical has built in. `docs` is a copy of the documentation."""
    overviews = [path.removeprefix(pages.prefix) for path in pages.overviews]
    if (options := settings.plugin("literate-nav")) is not None:
        name = str(options.get("nav_file", "SUMMARY.md"))
        _link_from_list(docs / name, pages)
        titles = [TITLE, *(Path(path).parent.name for path in overviews[1:])]
        items = (f"* [{title}]({quote(path)})\n" for title, path in zip(titles, overviews, strict=True))
        _write_if_missing(docs / pages.prefix / name, "---\nsearch: {exclude: true}\n---\n\n" + "".join(items))
    if (options := settings.plugin("awesome-nav")) is not None:
        name = str(options.get("filename", ".nav.yml"))
        _link_from_yaml(docs / name, pages)
        _write_if_missing(docs / pages.prefix / name, yaml.safe_dump({"nav": overviews}))


def _leads_to(pages: Pages, target: str) -> bool:
    """By a page, by their folder or by a wildcard."""
    path = target.removeprefix("./")
    return path in pages.files or path.rstrip("/") in ("*", "**") or f"{path.rstrip('/*')}/" == pages.prefix


def _link_from_list(file: Path, pages: Pages) -> None:
    text = decode(file.read_bytes(), file.name) if file.is_file() else ""
    items = list(_LIST_ITEM.finditer(text))
    if items and not any(_leads_to(pages, item["link"] or item["text"] or "") for item in items):
        end = items[-1].end()
        write_atomically(file, f"{text[:end]}\n* [{TITLE}]({quote(pages.overviews[0])}){text[end:]}")


def _link_from_yaml(file: Path, pages: Pages) -> None:
    with suppress(FileNotFoundError, yaml.YAMLError):  # Zensical says what is wrong with the file.
        values = yaml.safe_load(file.read_bytes())
        if isinstance(values, dict) and isinstance(values.get("nav"), list):
            write_atomically(file, yaml.safe_dump({**values, "nav": linked(values["nav"], pages)}, sort_keys=False))


def _write_if_missing(file: Path, text: str) -> None:
    if not file.exists():
        write_atomically(file, text)
