"""What an API reference says of a symbol and its parameters: "Added in", "Changed in" and "Deprecated in"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from signote._internal.api.change import Change
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.lineage import Event
from signote._internal.history.model import CheckedRelease
from signote._internal.history.timeline import Timeline
from signote._internal.python.paths import holders, parent
from signote._internal.render.changes import explain
from signote._internal.render.timeline import plan


@dataclass(frozen=True)
class Label:
    word: Literal["Added", "Changed", "Deprecated"]
    release: CheckedRelease
    parameter: str | None
    """By its name of today."""
    text: str
    """What else there is to say, with code in backticks."""
    entry: CheckedEntry | None
    symbol: str
    """Where there is no entry: the path under which the release tells of it."""

    @property
    def title(self) -> str:
        """Readers know a pre-release's changes from the final that it became."""
        release = self.release
        if release.version and release.version.is_prerelease:
            finals = (it for it in reversed(release.history.releases) if it.version and not it.version.is_prerelease)
            release = next((it for it in finals if self.release in it.ancestors()), release)
        return f"{self.word} in {release.name if release.version else 'the next release'}"


def labels_of(timeline: Timeline) -> list[Label]:
    """Newest first. What is as old as the record gets none, since it may be much older."""
    if timeline.gone_in:
        return []
    deprecated = (
        Label("Deprecated", it.since, it.parameter, plan(it.since.history.project, it), it.entry, it.path)
        for it in timeline.deprecations
        if not it.may_be_older
    )
    return [label for label in dict.fromkeys((*deprecated, *_changes(timeline))) if label.release.previous]


def _changes(timeline: Timeline) -> Iterator[Label]:
    today: dict[str | None, str | None] = {}
    """What each earlier name of a parameter is now. None if no parameter of today goes back to it."""
    for event in timeline.events:
        old = event.release.old
        for change in sorted(event.changes, key=lambda change: not change.renamed_to):
            name = change.renamed_to or change.parameter if change.is_about_parameters else None
            parameter = today.get(name, name)
            if change.renamed_to:
                today[name], today[change.parameter] = None, parameter
            elif name and change.kind.category in ("added", "removed"):
                today[name] = None

            if change.change == "added" and not (old and any(old.get(it.path) for it in timeline.names)):
                # Without a note it may only override what a base class from another package had all along.
                owner = old and old.get(parent(change.symbol))
                if event.entry or not (old and owner and old.foreign_bases(owner)):
                    yield Label("Added", event.release, None, "", event.entry, _told_under(change, event))
                return
            if (parameter or not name) and _is_worth_telling(change, event):
                is_new, is_gone = (change.kind.category == category for category in ("added", "removed"))
                yield Label(
                    "Added" if is_new else "Changed",
                    event.release,
                    None if is_gone else parameter,
                    "" if is_new else _what_changed(change, event),
                    event.entry,
                    _told_under(change, event),
                )


def _is_worth_telling(change: Change, event: Event) -> bool:
    """A further name that comes or goes is no news of the symbol, and a new annotation is none without a note."""
    is_other_name = change.kind.about == "path" and not change.moved_to
    is_slight = (change.kind.is_slight or change.is_harmless) and not (event.entry or change.breaking)
    return not (is_other_name or is_slight or change.kind.category in ("deprecated", "hidden"))


def _what_changed(change: Change, event: Event) -> str:
    abbreviate = event.release.history.project.abbreviate
    return f"it was `{abbreviate(change.symbol)}`" if change.moved_to else explain(change, abbreviate)


def _told_under(change: Change, event: Event) -> str:
    """A member that came or moved with its class has no change of its own."""
    told = {it.symbol for it in event.release.changes}
    return next((path for path in (change.symbol, *holders(change.symbol)) if path in told), change.symbol)
