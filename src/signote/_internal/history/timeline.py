"""The life of each public symbol, under every name that it ever had."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from signote._internal.api.change import Change
from signote._internal.api.comparability import may_be_misread
from signote._internal.api.model import Api
from signote._internal.api.paths import holders, is_excluded, is_pattern, leaf, parent, rank
from signote._internal.api.symbol import Symbol
from signote._internal.api.unseen import may_remain
from signote._internal.errors import SignoteError
from signote._internal.history.events import Event, events, oldest_first
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.renames import moves_in
from signote._internal.suggestions import did_you_mean


@dataclass(frozen=True)
class Name:
    path: str
    since: CheckedRelease | None
    """The first recorded API that has it. None if only entries speak of it."""
    gone_in: CheckedRelease | None


@dataclass(frozen=True)
class Timeline:
    path: str
    symbol: Symbol | None
    """As it was last seen."""
    names: tuple[Name, ...]
    """Aliases, the paths at which it is inherited, and former names, as well as `path`."""
    since: CheckedRelease | None
    gone_in: CheckedRelease | None
    events: tuple[Event, ...]
    """Newest first."""
    hidden_in: CheckedRelease | None = None
    """The release since which source does not show it, or its signature."""

    @property
    def may_be_older(self) -> bool:
        """Whether no release is known to have added it."""
        added = (e.release for e in self.events if any(change.change == "added" for change in e.changes))
        return self.since is not None and self.since not in added


class Timelines:
    def __init__(self, history: History) -> None:
        self._project = history.project
        self._releases = oldest_first(history)
        self._recorded = [(release, release.new) for release in self._releases if release.new]
        self._events = [event for release in self._releases for event in events(release)]

    @cached_property
    def paths(self) -> Mapping[str, str]:
        """Every name, with the path that its timeline is kept under: the newest and shortest."""
        moves = moves_in(change for event in self._events for change in event.changes)
        paths: dict[str, str] = {}
        for name, (_, last) in sorted(self._spans.items(), key=lambda span: -span[1][1]):
            api = self._recorded[last][1]
            listed = found if (found := api.resolve(name)) and found in api.symbols else name
            paths[name] = paths.get(listed) or paths.get(moves.new_name(listed)) or listed
        for name in reversed(self._mentions):
            paths.setdefault(name, paths.get(moves.new_name(name), name))
        return paths

    def find(self, typed: str) -> Timeline:
        """Finds a timeline by any name, with or without the package, or by an end that only one has."""
        project = self._project
        name = project.expand(typed.strip().removesuffix("()"))
        exact = self.paths.get(name) or self.paths.get(f"{project.package}.{name}")
        matches = [exact] if exact else sorted({p for n, p in self.paths.items() if n.endswith(f".{name}")}, key=rank)
        if len(matches) == 1:
            return self.get(matches[0])
        if matches:
            shown = ", ".join(map(project.abbreviate, matches[:10])) + (", ..." if matches[10:] else "")
            raise SignoteError(f"{len(matches)} symbols are called `{typed}`", f"name one of them: {shown}")
        near = [path for path in self.paths if parent(path) == parent(name) or leaf(path)[:2] == leaf(name)[:2]]
        advice = did_you_mean(project.abbreviate(name), [*map(project.abbreviate, near)])
        raise SignoteError(f"no release has a public symbol `{typed}`", advice or "`signote api SOURCE` lists them")

    def get(self, path: str) -> Timeline:
        names = sorted(self._names[path], key=rank)
        spans = [self._spans[name] for name in names if name in self._spans]
        whole = (min(first for first, _ in spans), max(last for _, last in spans)) if spans else None
        life = self._name(path, whole)
        own = [mention for name in names for mention in self._mentions.get(name, ())]
        changes: defaultdict[int, list[Change]] = defaultdict(list)
        for number, change in dict.fromkeys([*own, *self._with_owners(names, own)]):
            changes[number].append(change)
        symbol = self._recorded[whole[1]][1].get(path) if whole else None
        hidings = (
            self._events[n].release for n in sorted(changes, reverse=True) if any(c.is_hidden for c in changes[n])
        )
        is_shown = whole is not None and whole[1] + 1 == len(self._recorded) and _is_in_full_view(symbol)
        return Timeline(
            path,
            symbol,
            tuple(self._name(name, self._spans.get(name)) for name in names),
            life.since,
            life.gone_in,
            tuple(replace(self._events[n], changes=tuple(changes[n])) for n in sorted(changes, reverse=True)),
            None if is_shown or life.gone_in else next(hidings, None),
        )

    def _name(self, path: str, span: tuple[int, int] | None) -> Name:
        if span is None:
            return Name(path, None, None)
        first, last = span
        since = self._recorded[first][0]
        if last + 1 == len(self._recorded):
            return Name(path, since, None)
        (_, api), (following, without) = self._recorded[last : last + 2]
        removal = Change("removed", path, before=api.get(path))
        # A name can also drop out of sight: into a compiled base class, or because later releases were read otherwise.
        is_left_out = is_excluded(path, without.reading.exclude) or may_be_misread(removal, api, without)
        is_unseen = is_left_out or may_remain(without, path) or following.comparison.why_hidden(path) is not None
        is_reported = any(change.kind.takes_path_away for _, change in self._mentions.get(path, ()))
        return Name(path, since, following if is_reported or not is_unseen else None)

    def _with_owners(self, names: Sequence[str], own: Sequence[tuple[int, Change]]) -> Iterator[tuple[int, Change]]:
        """The changes that a member shares with its class or module, when that comes, goes, moves or is hidden."""
        seen = {(self._events[number].release.name, change.change) for number, change in own}
        for name in names:
            for owner in holders(name):
                for number, change in self._mentions.get(owner, ()):
                    release = self._events[number].release
                    if (release.name, change.change) not in seen and _shares(change, name, names, release):
                        seen.add((release.name, change.change))
                        to = change.to and moves_in([change]).new_name(name)
                        before, after = _get(release.old, name), _get(release.new, to or name)
                        detail = f"together with `{self._project.abbreviate(owner)}`"
                        yield number, Change(change.change, name, None, to, change.breaking, (), detail, before, after)

    @cached_property
    def _spans(self) -> Mapping[str, tuple[int, int]]:
        """The first and the last of the recorded APIs that have each name."""
        first: dict[str, int] = {}
        last: dict[str, int] = {}
        for position, (_, api) in enumerate(self._recorded):
            for path, _ in api.walk():
                first.setdefault(path, position)
                last[path] = position
        return {
            path: (first[path], last[path]) for path in first if not is_excluded(path, self._project.reading.exclude)
        }

    @cached_property
    def _mentions(self) -> dict[str, list[tuple[int, Change]]]:
        mentions = defaultdict(list)
        for number, event in enumerate(self._events):
            for change in event.changes:
                for path in change.paths:
                    if not is_pattern(path):
                        mentions[path].append((number, change))
        return dict(mentions)

    @cached_property
    def _names(self) -> Mapping[str, list[str]]:
        names = defaultdict(list)
        for name, path in self.paths.items():
            names[path].append(name)
        return names


def _shares(change: Change, name: str, names: Sequence[str], release: CheckedRelease) -> bool:
    if change.moved_to:
        return release.old is not None and name in release.old.symbols and name.startswith(change.symbol + ".")
    if change.kind.about != "path" and not change.is_hidden:
        return False
    having, lacking = (release.new, release.old) if change.change == "added" else (release.old, release.new)
    return _get(having, name) is not None and not any(_get(lacking, other) for other in names)


def _is_in_full_view(symbol: Symbol | None) -> bool:
    if symbol is None or symbol.is_opaque:
        return False
    return symbol.kind not in ("class", "function") or (symbol.parameters is not None and not symbol.takes_anything)


def _get(api: Api | None, path: str) -> Symbol | None:
    return api.get(path) if api else None
