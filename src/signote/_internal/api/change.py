"""One difference between two APIs, whether the diff found it or a claim states it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from signote._internal.api.kinds import HIDDEN, KINDS, Kind, KindName
from signote._internal.api.signature import starred_name
from signote._internal.api.symbol import Symbol
from signote._internal.python.parameters import Parameter

Abbreviate = Callable[[str], str]

SECTIONS = ("breaking", "hidden", "deprecated", "added", "changed")
"""What changes are listed under, the gravest first."""


class Shift(NamedTuple):
    """The first of the parameters that callers now have to pass in another position. Positions count from 1."""

    name: str
    """With its stars."""
    old: int
    new: int
    others: int = 0

    def describe(self, new: str | None = None) -> str:
        rest = {0: "", 1: ", and 1 more moves too"}.get(self.others, f", and {self.others} more move too")
        return f"`{self.name}` moves from position {self.old} to {new or self.new}{rest}"


@dataclass(frozen=True)
class Change:
    change: KindName
    symbol: str
    """The shortest public path that the change is seen at."""
    parameter: str | None = None
    """Its name in the old API, unless it is new. A variadic one has no stars. Or an extra, a command or a Python."""
    to: str | None = None
    breaking: bool = False
    aliases: tuple[str, ...] = ()
    detail: str | None = None
    """What the fields leave out, with code in backticks: "`name` moves from position 2 to 3"."""
    before: Symbol | None = field(default=None, repr=False)
    after: Symbol | None = field(default=None, repr=False)
    is_harmless: bool = field(default=False, compare=False)
    """No caller can notice it, not even through a type checker, so it needs no entry."""
    shift: Shift | None = None

    @staticmethod
    def of(
        kind: KindName, symbol: str, parameter: str | None = None, to: str | None = None, detail: str | None = None
    ) -> "Change":
        """A change that breaks callers if its kind does."""
        return Change(kind, symbol, parameter, to, KINDS[kind].breaks, detail=detail)

    @staticmethod
    def hidden(symbol: str, reason: str) -> "Change":
        return Change(HIDDEN.name, symbol, detail=reason)

    @property
    def kind(self) -> Kind:
        return HIDDEN if self.is_hidden else KINDS[self.change]

    @property
    def is_hidden(self) -> bool:
        return self.change == HIDDEN.name

    @property
    def moved_to(self) -> str | None:
        return self.to if self.kind.about == "path" else None

    @property
    def renamed_to(self) -> str | None:
        return self.to if self.kind.about == "parameters" else None

    @property
    def new_path(self) -> str:
        return self.moved_to or self.symbol

    @property
    def paths(self) -> tuple[str, ...]:
        """All that it concerns: the symbol, its aliases, and where it moved to."""
        return tuple(filter(None, (self.symbol, *self.aliases, self.moved_to)))

    @property
    def is_about_parameters(self) -> bool:
        return self.kind.about == "parameters" or (self.parameter is not None and self.kind.about != "distribution")

    @property
    def caution(self) -> str | None:
        """How it can alter what a working call does, although the call still binds."""
        if self.change in ("python-raised", "python-dropped"):
            return f"{'an older' if self.change == 'python-raised' else 'that'} Python stays on an earlier release"
        before = self.before.parameter(self.parameter) if self.before and self.parameter else None
        if self.breaking or before is None:
            return None
        if self.change == "default-changed" and before.default is not None:
            return "a call that leaves it out gets the new default"
        if self.change == "parameter-kind-changed" and before.is_positional and self.after:
            after = self.after.parameter(before.name)
            return None if after is None or after.is_positional else "a value in its old position means something else"
        return None

    @property
    def marked(self) -> Symbol | Parameter | None:
        """For a deprecation or a removal: what may bear the source's notice."""
        symbol = {"deprecated": self.after, "removed": self.before}.get(self.kind.category)
        return symbol.parameter(self.parameter) if symbol and self.parameter else symbol

    @property
    def notice(self) -> tuple[str | None, str | None]:
        return notice_of(self.marked)

    @property
    def halves(self) -> list[tuple[KindName, str, str | None]]:
        """The kind, path and parameter of a move's or a rename's removal and addition. Any other change is whole."""
        if not self.kind.halves:
            return [(self.change, self.symbol, self.parameter)]
        removal, addition = self.kind.halves
        return [(removal, self.symbol, self.parameter), (addition, self.new_path, self.renamed_to)]

    def describe(self, abbreviate: Abbreviate = str) -> str:
        """What happened, without the symbol and the detail. Code is in backticks."""
        wording = (self.parameter and self.kind.parameter_wording) or self.kind.wording
        symbol = self.after if self.kind.category == "added" else self.before
        parameter = symbol.parameter(self.parameter) if symbol and self.parameter else None
        name = starred_name(parameter) if parameter else self.parameter
        return wording.format(parameter=name, to=abbreviate(self.to or ""))


def replacements_of(marked: Symbol | Parameter | None) -> list[str]:
    return marked.replacement.split(",") if marked and marked.replacement else []


def notice_of(marked: Symbol | Parameter | None) -> tuple[str | None, str | None]:
    """The replacement and the version of removal that the source names, as a claim would give them."""
    names = replacements_of(marked)
    replacement = ", ".join(f"`{name}`" for name in names) if names[1:] else next(iter(names), None)
    return replacement, marked.removal if marked else None


def becomes(before: str | None, after: str | None) -> str:
    """The detail of a change from one expression to another."""
    return f"`{before}` becomes `{after}`"


def section_of(changes: Iterable[Change]) -> str:
    """The gravest section that any of a symbol's changes belongs to."""
    found = {"breaking" if it.breaking else "caution" if it.caution else it.kind.category for it in changes}
    if "caution" in found:
        found.discard("added")
    return next((section for section in SECTIONS if section in found), "changed")
