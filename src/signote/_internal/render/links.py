"""Addresses of issues, pull requests, people, source files and reference pages.

Each is percent-encoded, so that it cannot end an HTML attribute or a Markdown link, and is http(s) or relative.
"""

import re
from functools import cache
from urllib.parse import quote

from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.notes.model import Entry

_WEB = re.compile(r"https?://", re.IGNORECASE)
_SCHEME = re.compile(r"[^/?#]*:")
_FIELD = re.compile(r"\{(\w+)\}")
_HANDLE = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]*")
_KEPT_IN_ADDRESSES = "/:?#@!$&*+,;=%"


def issue_url(project: Project, id: str) -> str | None:
    return _tracker_url(project.links.issue, id)


def pr_url(project: Project, id: str) -> str | None:
    return _tracker_url(project.links.pr, id)


def tracker_label(id: str) -> str:
    """What a link to an issue or a pull request says: `#123`, `PROJ-7`, or an address without its scheme."""
    return f"#{id}" if id.isdecimal() else _WEB.sub("", id, count=1)


def author_url(project: Project, name: str) -> str | None:
    """Only a handle has a page: a full name or an e-mail address has none."""
    handle = name.removeprefix("@")
    return _fill(project.links.author, name=handle) if _HANDLE.fullmatch(handle) else None


def credits(project: Project, entry: Entry) -> list[tuple[str, str | None]]:
    """The label and the address of each of an entry's issues, pull requests and authors."""
    return [
        *((tracker_label(id), issue_url(project, id)) for id in entry.issues),
        *((f"PR {tracker_label(id)}", pr_url(project, id)) for id in entry.prs),
        *((name, author_url(project, name)) for name in entry.authors),
    ]


def source_url(project: Project, version: Version | str | None, file: str) -> str | None:
    """`file` is named from the project's root. Unreleased code, with no version, has no tag to link to."""
    if version is None:
        return None
    return _fill(project.links.source, tag=tag_name(project, version), version=str(version), file=file)


def comparison_url(project: Project, old: Version | str | None, new: Version | str | None) -> str | None:
    """The commits between two releases, or since `old`, where GitHub, GitLab and Forgejo show them."""
    if not project.repository or old is None:
        return None
    template = project.repository.rstrip("/") + "/compare/{old}...{new}"
    return _fill(template, old=tag_name(project, old), new=tag_name(project, new) if new else "HEAD")


def tag_name(project: Project, version: Version | str) -> str:
    return project.tag.replace("{version}", str(version))


def reference_url(project: Project, version: Version | str | None, path: str) -> str | None:
    """`{symbol}` is the dotted path as the project abbreviates it, and `{path}` is the same with slashes."""
    template, symbol = project.links.reference, project.abbreviate(path)
    if version is None and "{version}" in (template or ""):
        return None
    return _fill(template, symbol=symbol, path=symbol.replace(".", "/"), version=str(version))


def _tracker_url(template: str | None, id: str) -> str | None:
    if _WEB.match(id):
        return quote(id, safe=_KEPT_IN_ADDRESSES)
    # `other/project#12` is in another tracker than the one that the template leads to.
    return None if "#" in id or "/" in id else _fill(template, id=id)


def _fill(template: str | None, **values: str) -> str | None:
    if not template:
        return None
    head, fields = _parse(template)
    url = head + "".join(quote(values.get(name, f"{{{name}}}")) + text for name, text in fields)
    return url if _WEB.match(url) or not _SCHEME.match(url) else None


@cache
def _parse(template: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The text before the first field, then each field's name with the text after it."""
    parts = _FIELD.split(template.strip())
    head, *texts = (quote(text, safe=_KEPT_IN_ADDRESSES) for text in parts[::2])
    return head, tuple(zip(parts[1::2], texts, strict=True))
