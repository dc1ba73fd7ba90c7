"""Sphinx's roles, and the references to issues that open or end a note."""

import re
from dataclasses import replace

from signote._internal.config.model import Links
from signote._internal.notes.backticks import code_span
from signote._internal.notes.importers.extensions import CODE, link, outside_code
from signote._internal.notes.model import Entry

_ISSUE_ROLES = ("issue", "issues", "gh", "ghissue", "gh-issue", "bug", "ticket")
_PR_ROLES = ("pr", "pull", "ghpull", "gh-pr", "pull-request", "mr")
_USER_ROLES = ("user", "ghuser", "gh-user")
_PROSE_ROLES = ("ref", "doc", "term", "guilabel", "abbr", "pypi", "std:ref", "std:doc")
_ROLE = re.compile(rf"(?:\{{(?P<myst>[\w:.+-]+)\}}|(?<!\w):(?P<rst>[a-z:]+):)`(?P<text>[^`]+)`|{CODE}", re.MULTILINE)
_REFERENCE = re.compile(
    rf"\{{(?P<role>{'|'.join(_ISSUE_ROLES + _PR_ROLES)})\}}`#?(?P<numbers>\d[\d, ]*)`"
    r"|\[\\?#(?P<linked>\d+)\]\((?P<address>[^)\s]+)\)"
    r"|(?:(?P<pr>PR|pull(?: request)?) |issue )?(?<![\w/&])\\?#(?P<bare>\d+)",
    re.IGNORECASE,
)
_ANY = re.sub(r"\?P<\w+>", "?:", _REFERENCE.pattern)
_ROW = rf"(?:{_ANY})(?:[\s,]+(?:and\s+)?(?:{_ANY})){{0,50}}"
_ENDING = re.compile(rf"(?:\s\({_ROW}\)(?P<stop>\.?)|\s\[{_ROW}\]|(?:(?<=[.!])\s+|\n){_ROW}\.?)\Z", re.IGNORECASE)
_ALONE = re.compile(rf"\(?{_ROW}\)?\.?", re.IGNORECASE)
_CREDIT = r"\[`?[0-9a-f]{7,40}`?\]\([^)\s]+\)|thanks \[@[^\]]+\]\([^)\s]+\)!?"
"""A link to a commit, or to its author."""
_OPENING = re.compile(
    rf"(?P<row>{_ROW}|(?:{_CREDIT}))(?P<credits>(?:[\s,]+(?:{_CREDIT})){{0,50}})(?::| +-) +(?=\S)", re.IGNORECASE
)

# A reference's number, and whether it is a pull request's.
_Reference = tuple[str, bool]


def with_references(entry: Entry, links: Links) -> Entry:
    """Moves the references around the text to `issues` and `prs`, and writes the remaining roles as Markdown."""
    summary, opening, credits = _take_opening(entry.summary, links)
    summary, closing = _take_ending(summary, links)
    details, last = _take_ending(entry.details or "", links)
    if _ALONE.fullmatch(details) and (alone := _references(details, links)):
        details, last = "", alone
    references = dict.fromkeys((*opening, *closing, *last))
    return replace(
        entry,
        summary=without_roles(summary),
        details=without_roles(f"{details}\n\n{credits}".strip("\n")) or None,
        issues=tuple(number for number, is_pr in references if not is_pr),
        prs=tuple(number for number, is_pr in references if is_pr),
    )


def _take_opening(text: str, links: Links) -> tuple[str, list[_Reference], str]:
    """The text from its first word on, the references before that, and the links there that belong behind it."""
    if not (opening := _OPENING.match(text)):
        return text, [], ""
    references = _references(opening["row"], links)
    return text[opening.end() :], references, (opening["row"] * (not references) + opening["credits"]).strip(" ,")


def _take_ending(text: str, links: Links) -> tuple[str, list[_Reference]]:
    ending = _ENDING.search(text, max(len(text) - 2000, 0))
    # References that close a nested list's last item are that item's.
    has_list = re.search(r"^ *[-*+] ", text, re.MULTILINE)
    has_words = re.search(r"[^\W\d]{2}", _REFERENCE.sub("", text))
    if not ending or has_list or not has_words or not (references := _references(ending[0], links)):
        return text, []
    kept = text[: ending.start()].rstrip()
    return kept + ("" if kept.endswith(".") else ending["stop"] or ""), references


def _references(row: str, links: Links) -> list[_Reference]:
    """None at all if one has a link that the project's own settings could not make again."""
    references = []
    for found in _REFERENCE.finditer(row):
        if number := found["linked"]:
            issue, pr = ((template or "").replace("{id}", number) for template in (links.issue, links.pr))
            if found["address"] not in (issue, pr):
                return []
            references.append((number, found["address"] != issue))
        else:
            is_pr = bool(found["pr"]) or found["role"] in _PR_ROLES
            references += [(number, is_pr) for number in re.findall(r"\d+", found["numbers"] or found["bare"])]
    return references


def without_roles(text: str) -> str:
    return outside_code(_ROLE, lambda found: _role(found["myst"] or found["rst"], found["text"]), text)


def _role(name: str, text: str) -> str:
    titled = re.fullmatch(r"(.+?)\s*<([^<>]+)>", text, re.DOTALL)
    title, target = titled.groups() if titled else (None, text)
    if name in _ISSUE_ROLES + _PR_ROLES:
        return title or re.sub(r"(?<![\w#-])(?=\d)", "#", target)
    if name in _USER_ROLES:
        return f"{title} (@{target})" if title else f"@{target}"
    if name in ("pep", "rfc", "cve", "cwe"):
        return title or f"{name.upper()}{'-' if name[0] == 'c' else ' '}{target.upper().removeprefix('CVE-')}"
    if title and "://" in target:
        return link(title, target)
    if name in _PROSE_ROLES:
        return title or target.lstrip("/")
    # Sphinx would show only the last name after a `~`. The whole path tells more, and can be checked.
    return code_span(" ".join((title or target.lstrip("~!.")).split()))
