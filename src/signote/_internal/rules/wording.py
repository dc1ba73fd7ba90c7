"""The parts that findings about claims and changes are put together from: their words, and their file and line."""

import re
from dataclasses import replace

from signote._internal.api.change import Change
from signote._internal.api.signature import focused_signature
from signote._internal.api.symbol import Symbol
from signote._internal.config.load import file_in_project
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.model import CheckedRelease
from signote._internal.history.working import WorkingCode
from signote._internal.notes.model import RELEASE_FILE
from signote._internal.python.paths import holders, is_excluded, leaf
from signote._internal.rules.finding import Finding, Severity
from signote._internal.sources.promises import read_promises
from signote._internal.sources.tree import Tree


def headline(change: Change, project: Project) -> str:
    return f"{project.abbreviate(change.symbol)}: {change.describe(project.abbreviate)}"


def policy_ceiling(path: str, release: CheckedRelease) -> Severity:
    """An experimental symbol promises nothing, so the version and deprecation rules only take note.

    A decorator counts if the last final release had it, since that is where users saw the promise.
    """
    project, is_marked = release.history.project, False
    if project.reading.experimental_decorators:
        old = release.since_final.old
        api = old if old and old.get(path) else release.new
        is_marked = any((found := api and api.get(one)) and found.is_experimental for one in (path, *holders(path)))
    return "note" if is_marked or is_excluded(path, project.experimental) else "error"


def about_claim(rule: str, entry: CheckedEntry, claim: CheckedClaim, message: str, fix: str | None) -> Finding:
    written = claim.written
    finding = Finding(rule, "error", entry.written.file, written.line, message, fix, entry=entry.written.slug)
    return _about(finding, replace(claim.as_change, parameter=written.parameter))


def about_change(rule: str, release: CheckedRelease, change: Change, message: str, fix: str | None) -> Finding:
    return _about(Finding(rule, "error", *place_of(change, release), message, fix), change)


def _about(finding: Finding, change: Change) -> Finding:
    return replace(
        finding,
        change=change.change,
        symbol=change.symbol,
        parameter=change.parameter,
        before=_signature(change.symbol, change.before, change),
        after=_signature(change.new_path, change.after, change),
    )


def _signature(path: str, symbol: Symbol | None, change: Change) -> str | None:
    return (
        focused_signature(path, symbol, set(filter(None, (change.parameter, change.to))))
        if symbol and change.kind.about != "distribution"
        else None
    )


def place_of(change: Change, release: CheckedRelease) -> tuple[str, int]:
    """The line that defines the symbol or, if that is gone, what held it. For a release, that is in its snapshot."""
    code, written = release.history.code, release.written
    path = change.new_path
    if change.after and release.new and release.new.get(path) is None:  # It may be in something that has moved.
        path = next(filter(release.new.get, change.aliases), path)
    if written.snapshot:
        lines = (release.history.snapshots.line_of(written.snapshot, start) for start in (path, *holders(path)))
        return written.snapshot, next(filter(None, lines), 1)
    if code and change.kind.about == "distribution" and (file := read_promises(code.source, change.symbol).file):
        return file, 1
    place = _place_in_source(path, change, code) if code else None
    return place or (written.file or f"{written.folder}/{RELEASE_FILE}", 1)


def _place_in_source(path: str, change: Change, code: WorkingCode) -> tuple[str, int] | None:
    api, source = code.api, code.source
    listed = api.resolve(api.nearest(path) or api.package) or api.package
    file, line = api.listed(listed).file, 1 if source.is_dump else api.lines.get(listed, 1)
    former = change.before.file if change.before and change.after is None else None
    is_member = api.listed(listed).kind == "class"
    if former and former != file and _has_lost(source.tree, source.in_tree(former), leaf(path), is_member):
        file, line = former, 1
    # A wheel's files are named as the working tree has them, where an annotation can find them.
    return (file_in_project(code.project, file) or source.in_tree(file), line) if file else None


def _has_lost(tree: Tree, file: str, name: str, is_member: bool) -> bool:
    """Whether the file is there without the definition. If that stayed, it is only the re-export that went."""
    indent, name = r"[ \t]+" if is_member else "", re.escape(name)
    definition = rf"^{indent}(?:(?:async def|def|class) {name}\b|{name}\s*[:=])"
    try:
        return not re.search(definition.encode(), tree.read(file), re.MULTILINE)
    except SignoteError:
        return False
