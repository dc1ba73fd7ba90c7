"""Completes a finding with what the diff, the notes and the library's messages know: what it was, and what to do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from signote._internal.api.change import Change, replacements_of
from signote._internal.api.diff.other_paths import shared_paths
from signote._internal.api.model import Api
from signote._internal.api.signature import format_signature
from signote._internal.callers.findings import AffectedUse
from signote._internal.callers.releases import Library
from signote._internal.python.outline.messages import replacements_in
from signote._internal.python.paths import holders, leaf, parent

Migration = tuple[Change, str]
"""A change that an entry claims, with that entry's `migration`."""


def advised(finding: AffectedUse, library: Library, migrations: Sequence[Migration]) -> AffectedUse:
    finding = _as_in_diff(finding, library)
    if finding.before is None:
        before, after = (_signature(finding.symbol, api) for api in (library.old, library.new))
        finding = replace(finding, before=before, after=finding.after or after)
    fix = _migration(finding, library, migrations) or finding.fix or next(_fixes(finding, library))
    return replace(finding, fix=fix)


def _signature(path: str, api: Api) -> str | None:
    symbol = api.get(path)
    return format_signature(path, symbol) if symbol else None


def _as_in_diff(finding: AffectedUse, library: Library) -> AffectedUse:
    """A removal that the diff knows to be a move or a rename."""
    for change in library.changes_at(finding.symbol):
        if change.to and change.halves[0][0] == finding.change and change.parameter == finding.parameter:
            after = _signature(change.to, library.new) if change.moved_to else finding.after
            verb = f"write `{change.to}=`" if change.renamed_to else _use([change.to], finding, library)
            return replace(finding, change=change.change, after=after, fix=finding.fix or verb)
    return finding


def _migration(finding: AffectedUse, library: Library, migrations: Sequence[Migration]) -> str | None:
    """The one about this very parameter, or else about the symbol, or else about the removal of what holds it."""
    own = {finding.symbol, *(path for change in library.changes_at(finding.symbol) for path in change.paths)}
    about = [(change, text) for change, text in migrations if not own.isdisjoint(change.paths)]
    exact = [text for change, text in about if change.parameter == finding.parameter]
    whole = [text for c, text in about if c.parameter is None and c.breaking == (finding.level != "deprecated")]
    around = [text for c, text in migrations if c.kind.takes_path_away and {*c.paths} & {*holders(finding.symbol)}]
    return "\n".join(dict.fromkeys(text.strip() for text in exact or whole or around)) or None


def _fixes(finding: AffectedUse, library: Library) -> Iterator[str]:
    """The best first."""
    for api in (library.new, library.old):
        symbol = api.get(finding.symbol)
        marked = symbol.parameter(finding.parameter) if symbol and finding.parameter else symbol
        if named := replacements_of(marked):
            yield _use(named, finding, library)
    said = replacements_in(finding.notice or "")
    if named := [name for name in said if name != (finding.parameter or leaf(finding.symbol))]:
        yield _use(named, finding, library)
    if finding.change == "removed" and not library.new.resolve(finding.symbol):
        yield from (f"use `{path}`" for path in shared_paths(finding.symbol, library.old, library.new))
    if finding.notice and finding.notice.strip(". "):
        yield f"the library says: {' '.join(finding.notice.split())}"
    yield "the source names no replacement; see the library's release notes"


def _use(replacements: Sequence[str], finding: AffectedUse, library: Library) -> str:
    """A method that many classes share is listed under one of them. The caller wants that of its own class."""

    def nearest(replacement: str) -> str:
        own = f"{parent(finding.symbol)}.{leaf(replacement)}"
        owners = (library.new.get(parent(path)) for path in (own, replacement))
        is_shared = all(owner and owner.kind == "class" for owner in owners) and library.new.resolve(own)
        return own if is_shared and own != finding.symbol else replacement

    return "use " + " or ".join(f"`{name}`" for name in dict.fromkeys(map(nearest, replacements)))
