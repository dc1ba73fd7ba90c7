"""Entries must be readable, in the right release, and name only what exists."""

import re
from collections.abc import Iterator
from functools import partial

from signote._internal.api.unseen import may_exist
from signote._internal.history.comparison import Comparison
from signote._internal.history.model import CheckedRelease
from signote._internal.notes.model import Changelog, Release
from signote._internal.rules.advice import advise_on_name
from signote._internal.rules.finding import Finding

_FENCE = re.compile(r"[ \t>]*(`{3,}(?=[^`]*$)|~{3,})")
_NAME_IN_BACKTICKS = re.compile(r"`@?([^\W\d]\w*(?:\.\w+)+)(?:\([^`]*\))?`")
# `pkg.toml` is a file and `pkg.readthedocs.io` an address.
_NOT_A_SYMBOL = re.compile(r".*\._.*|.*\.(?:pyi?|pyx|so|toml|cfg|ini|conf|ya?ml|json|txt|md|rst|exe|com|org|io|dev)")


def invalid_entry(changelog: Changelog) -> Iterator[Finding]:
    for problem in changelog.problems:
        yield Finding(
            "invalid-entry", "error", problem.file, problem.line, problem.message, problem.fix, entry=problem.file
        )


def already_shipped(release: CheckedRelease) -> Iterator[Finding]:
    ancestors = set(release.ancestors()) if release.version is None else set()
    for entry in release.written.entries if ancestors else ():
        copies = [other for other in release.history.shipped_in(entry) if not other.written.imported]
        finding = partial(Finding, "already-shipped", file=entry.file, line=1, entry=entry.slug)
        if shipped := next((other for other in copies if other in ancestors), None):
            fix = "delete the file or, if this is another change, give it a name of its own"
            yield finding("error", message=f"this entry has already shipped in {shipped.name}", fix=fix)
        elif copies:
            fix = 'nothing, if it is a backport: the two will say "also in"'
            yield finding("note", message=f"this entry has also shipped in {copies[0].name}", fix=fix)


def unknown_name(release: CheckedRelease) -> Iterator[Finding]:
    project = release.history.project
    prefixes = tuple(f"{name}." for name in (*project.packages, project.alias) if name)
    seen = set()
    for file, slug, first_line, text in _texts(release.written):
        for offset, name in _names(text) if "`" in text else ():
            path = project.expand(name)
            if name.startswith(prefixes) and (slug, path) not in seen and _is_unknown(path, release.comparison):
                seen.add((slug, path))
                message, fix = f"`{name}` is not in the public API", "correct the name, or take it out of backticks"
                advise = partial(advise_on_name, path, release)
                line = first_line + offset
                yield Finding("unknown-name", "error", file, line, message, fix, entry=slug, symbol=path, advise=advise)


def _texts(release: Release) -> Iterator[tuple[str, str | None, int, str]]:
    if release.highlights and release.file:
        yield release.file, None, 1, release.highlights
    for entry in release.entries:
        for key, text in (("summary", entry.summary), ("details", entry.details), ("migration", entry.migration)):
            if text:
                yield entry.file, entry.slug, entry.lines.get(key, 1), text
        for claim in entry.claims:
            if claim.replacement:
                text = claim.replacement
                yield entry.file, entry.slug, claim.line, text if "`" in text else f"`{text}`"


def _names(text: str) -> Iterator[tuple[int, str]]:
    """The dotted names that fill a code span, each with the number of lines before it."""
    fence = None
    for offset, line in enumerate(text.split("\n")):
        marker = _FENCE.match(line)
        if marker and (fence is None or marker[1].startswith(fence)):
            fence = None if fence else marker[1]
        elif fence is None:
            yield from ((offset, name) for name in _NAME_IN_BACKTICKS.findall(line))


def _is_unknown(path: str, comparison: Comparison) -> bool:
    has_both_sides = comparison.new is not None and (comparison.old is not None or comparison.since is None)
    if not has_both_sides or _NOT_A_SYMBOL.fullmatch(path) or comparison.is_excluded(path):
        return False
    # A module's `__getattr__` is no excuse: one shim for an old name would hide every typo in the package.
    return not any(api.get(path) or may_exist(api, path, but_for="open module") for api in comparison.apis)
