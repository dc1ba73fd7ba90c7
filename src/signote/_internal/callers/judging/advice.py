"""Completes a use with what the diff, the notes and the library's own messages know: what it was, and what to do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from signote._internal.api.change import Change
from signote._internal.api.diff.other_paths import shared_paths
from signote._internal.api.signature import format_signature
from signote._internal.callers.judging.releases import Library, Releases
from signote._internal.callers.uses import Use
from signote._internal.python.outline.messages import replacements_in
from signote._internal.python.paths import holders, leaf

Migration = tuple[Change, str]
"""A change that an entry claims, with that entry's `migration`."""


def advised(use: Use, releases: Releases, migrations: Sequence[Migration]) -> Use:
    use = _as_in_diff(use, releases)
    if use.before is None:
        use = replace(
            use, before=_signature(use.symbol, releases.old), after=use.after or _signature(use.symbol, releases.new)
        )
    return replace(use, fix=_migration(use, releases, migrations) or use.fix or next(_fixes(use, releases)))


def _signature(path: str, release: Library) -> str | None:
    symbol = release.api.get(path)
    return format_signature(path, symbol) if symbol else None


def _as_in_diff(use: Use, releases: Releases) -> Use:
    """A removal that the diff knows to be a move or a rename."""
    for change in releases.changes_at(use.symbol):
        if change.to and change.halves[0][0] == use.change and change.parameter == use.parameter:
            after = _signature(change.to, releases.new) if change.moved_to else use.after
            verb = f"write `{change.to}=`" if change.renamed_to else f"use `{change.to}`"
            return replace(use, change=change.change, after=after, fix=use.fix or verb)
    return use


def _migration(use: Use, releases: Releases, migrations: Sequence[Migration]) -> str | None:
    """The one about this very parameter, or else about the symbol, or else about the removal of what holds it."""
    own = {use.symbol, *(path for change in releases.changes_at(use.symbol) for path in change.paths)}
    about = [(change, text) for change, text in migrations if not own.isdisjoint(change.paths)]
    exact = [text for change, text in about if change.parameter == use.parameter]
    whole = [
        text for change, text in about if change.parameter is None and change.breaking == (use.level != "deprecated")
    ]
    around = [text for c, text in migrations if c.kind.takes_path_away and {*c.paths} & {*holders(use.symbol)}]
    return "\n".join(dict.fromkeys(text.strip() for text in exact or whole or around)) or None


def _fixes(use: Use, releases: Releases) -> Iterator[str]:
    """The best first."""
    for side in (releases.new, releases.old):
        symbol = side.api.get(use.symbol)
        marked = symbol.parameter(use.parameter) if symbol and use.parameter else symbol
        if marked and marked.replacement:
            yield f"use `{marked.replacement}`"
    yield from (f"use `{name}`" for name in replacements_in(use.notice or "") if name != leaf(use.symbol))
    if use.change == "removed":
        yield from (f"use `{path}`" for path in shared_paths(use.symbol, releases.old.api, releases.new.api))
    if use.notice and use.notice.strip(". "):
        yield f"the library says: {' '.join(use.notice.split())}"
    yield "the source names no replacement; see the library's release notes"
