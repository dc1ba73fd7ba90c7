"""Fills the templates so that a builder's Markdown parser leaves the result alone.

A page is Markdown only in its headings, which the theme needs for its table of contents. All else is blocks of HTML,
one line each, in which no extension or plugin finds anything to act on.
"""

import json
import re
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from signote._internal.render import links
from signote._internal.render.changes import in_backticks
from signote._internal.render.dates import format_date
from signote._internal.render.plain import printable, printable_words
from signote._internal.render.site.code import with_breaks
from signote._internal.render.site.context import Site
from signote._internal.suggestions import counted


def page(template: str, title: str, *, site: Site, is_searched: bool = True, **values: Any) -> str:
    # Themes put the title into the page and the navigation as it is. Zensical's search would spell out a `&#39;`.
    escaped = str(escape(printable_words(title))).replace("&#39;", "'")
    front = [f"title: {json.dumps(escaped, ensure_ascii=False)}"]
    front += ["hide: [navigation]"] if site.is_alone else []
    front += [] if is_searched else ["search: {exclude: true}"]
    body = re.sub(r"\n{3,}", "\n\n", render(template, title=title, site=site, **values))
    return "\n".join(["---", *front, "---", "", body.strip(), ""])


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def fragment(macro: str, *arguments: Any) -> str:
    """One of the macros in parts.html, for a script to put into a page."""
    return _one_line(getattr(_environment().get_template("parts.html").module, macro)(*arguments))


def reused(macro: str, site: Site, subject: Hashable) -> Markup:
    """A fragment that comes up again and again, such as the link to a symbol."""
    if (html := site.fragments.get((macro, subject))) is None:
        html = site.fragments[macro, subject] = Markup(fragment(macro, site, subject))
    return html


def compact_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":")) + "\n"


def _block(html: str, css_class: str = "") -> Markup:
    opening = Markup('<div class="{}">').format(f"sn {css_class}".strip())
    # Braces are what macro plugins look for, and brackets what Zensical takes for an unresolved reference.
    inert = _one_line(html).replace("{", "&#123;").replace("[", "&#91;")
    return Markup(f"\n\n{opening}{inert}</div>\n\n")


def _heading(text: str, level: int) -> Markup:
    inert = re.sub(r"[^\w .,-]|_|(?<=-)-", lambda match: f"&#{ord(match[0])};", printable_words(text))
    return Markup(f"\n\n{'#' * level} {inert}\n\n")


def _one_line(html: str) -> str:
    lines = str(html).split("\n")  # `Markup` would wrap each line.
    return with_breaks(printable(" ".join(filter(None, map(str.strip, lines)))))


@lru_cache(maxsize=4096)
def _ticked(text: str) -> Markup:
    """Plain text with code in backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(block=_block, heading=_heading, counted=counted, date=format_date, ticked=_ticked)
    environment.globals.update(links=links, in_backticks=in_backticks, reused=reused)
    return environment
