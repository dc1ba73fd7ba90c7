"""The life of each public symbol, under every name that it ever had."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from signote._internal.api.change import Change
from signote._internal.api.comparability import is_comparable
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.api.unseen import may_remain
from signote._internal.errors import SignoteError
from signote._internal.history.deprecations import Deprecation, current_deprecations
from signote._internal.history.lineage import Event, Lineages
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.renames import moves_in
from signote._internal.python.paths import holders, is_excluded, is_pattern, rank
from signote._internal.suggestions import nearest

_Mention = tuple[int, Change]
"""A change, and the number of the event that it belongs to."""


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
    member_events: tuple[Event, ...] = ()
    """What happened inside a module or a class, to what it inherits as well. Newest first."""
    is_in_view: bool = False
    """Whether the newest API shows all of it. If not, it may have changed unseen."""
    deprecations: tuple[Deprecation, ...] = ()
    """Those that hold now: its own, and its parameters'."""

    @property
    def may_be_older(self) -> bool:
        """Whether no release is known to have added it."""
        added = (e.release for e in self.events if any(change.change == "added" for change in e.changes))
        return self.since is not None and self.since not in added


class Timelines:
    def __init__(self, history: History) -> None:
        self._project = history.project
        self.lineages = Lineages(history)
        self._recorded, self._events = self.lineages.recorded, self.lineages.events
        self.paths, self._names, self._spans = self.lineages.paths, self.lineages.names, self.lineages.spans
        self.deprecations = current_deprecations(history)
        self._deprecations = defaultdict(list)
        for deprecation in self.deprecations:
            self._deprecations[self.paths.get(deprecation.path)].append(deprecation)

    def find(self, typed: str) -> Timeline:
        """Finds a timeline by any name, with or without the package, or by an end that only one has."""
        project, name = self._project, name_in(typed)
        readings = (project.expand(name), f"{project.package}.{name}")
        exact = next((self.paths[path] for path in readings if path in self.paths), None)
        matches = [exact] if exact else sorted({p for n, p in self.paths.items() if n.endswith(f".{name}")}, key=rank)
        if len(matches) == 1:
            return self.get(matches[0])
        if matches:
            shown = ", ".join(map(project.abbreviate, matches[:10])) + (", ..." if matches[10:] else "")
            raise SignoteError(f"{len(matches)} symbols are called `{name}`", f"name one of them: {shown}")
        for pattern in project.reading.exclude:
            if any(is_excluded(path, (pattern,)) for path in readings):
                raise SignoteError(
                    f"`{name}` is not covered: nothing is recorded about `{project.abbreviate(pattern)}`",
                    "look in its own release notes, or take it out of `exclude` and record the releases again",
                )
        meant = self._nearest(project.abbreviate(name))
        advice = f"did you mean `{meant}`?" if meant else "`signote api SOURCE` lists them"
        raise SignoteError(f"no release has a public symbol `{name or typed}`", advice)

    def get(self, path: str) -> Timeline:
        names = sorted(self._names[path], key=rank)
        spans = [self._spans[name] for name in names if name in self._spans]
        whole = (min(first for first, _ in spans), max(last for _, last in spans)) if spans else None
        life = self._name(path, whole)
        own = [mention for name in names for mention in self._mentions.get(name, ())]
        own_events = self._as_events([*own, *self._with_owners(names, own)])
        symbol = self._recorded[whole[1]][1].get(path) if whole else None
        hidings = (event.release for event in own_events if any(change.is_hidden for change in event.changes))
        is_in_view = whole is not None and whole[1] + 1 == len(self._recorded) and _is_in_full_view(symbol)
        return Timeline(
            path,
            symbol,
            tuple(self._name(name, self._spans.get(name)) for name in names),
            life.since,
            life.gone_in,
            own_events,
            None if is_in_view or life.gone_in else next(hidings, None),
            self._as_events(mention for mention in self._mentions_within.get(path, ()) if mention not in own),
            is_in_view,
            tuple(self._deprecations.get(path, ())),
        )

    def _nearest(self, name: str) -> str | None:
        """The name whose end is most like this one, which may lack its start."""
        parts = name.count(".") + 1
        known = sorted(map(self._project.abbreviate, self.paths), key=rank, reverse=True)
        by_end = {".".join(path.split(".")[-parts:]): path for path in known}
        end = nearest(name, by_end)
        return end and by_end[end]

    def _as_events(self, mentions: Iterable[_Mention]) -> tuple[Event, ...]:
        changes: defaultdict[int, list[Change]] = defaultdict(list)
        for number, change in dict.fromkeys(mentions):
            changes[number].append(change)
        return tuple(replace(self._events[n], changes=tuple(changes[n])) for n in sorted(changes, reverse=True))

    def _name(self, path: str, span: tuple[int, int] | None) -> Name:
        if span is None:
            return Name(path, None, None)
        first, last = span
        since = self._recorded[first][0]
        if last + 1 == len(self._recorded):
            return Name(path, since, None)
        (_, api), (following, without) = self._recorded[last : last + 2]
        # A name can also drop out of sight: into a compiled base class, or because later releases were read otherwise.
        is_left_out = is_excluded(path, without.reading.exclude) or not is_comparable(api, without)
        is_unseen = is_left_out or may_remain(without, path) or following.comparison.why_hidden(path) is not None
        is_reported = any(change.kind.takes_path_away for _, change in self._mentions.get(path, ()))
        return Name(path, since, following if is_reported or not is_unseen else None)

    def _with_owners(self, names: Sequence[str], own: Sequence[_Mention]) -> Iterator[_Mention]:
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
    def _mentions(self) -> dict[str, list[_Mention]]:
        mentions = defaultdict(list)
        for number, event in enumerate(self._events):
            for change in event.changes:
                for path in change.paths:
                    if not is_pattern(path):
                        mentions[path].append((number, change))
        return dict(mentions)

    @cached_property
    def _mentions_within(self) -> Mapping[str, list[_Mention]]:
        """By the path of each module and class that holds the changed symbol, under any name that shares the change."""
        within = defaultdict(list)
        for path, mentions in self._mentions.items():
            for number, change in mentions:
                apis = self._events[number].release.comparison.apis
                for name in self._names[path]:
                    if all(api.resolve(name) == api.resolve(path) for api in apis):
                        for holder in holders(name):
                            within[self.paths.get(holder, holder)].append((number, change))
        return within


def name_in(typed: str) -> str:
    """The dotted name in `Dataset random`, or in a pasted `x = tf.abs(y)`. names.js has its twin."""
    callee = re.sub(r".*=|\b(await|return|with)\s", "", typed.partition("(")[0])
    return ".".join(re.findall(r"\w+", callee))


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
