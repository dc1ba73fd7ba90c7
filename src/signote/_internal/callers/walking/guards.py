"""Keeps the uses that were found, with what guards each, and leaves out those that the code copes with."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from signote._internal.callers.uses import Use
from signote._internal.callers.values import OwnFunction, OwnModule
from signote._internal.python.paths import leaf

Owner = OwnModule | OwnFunction
"""Code that runs as one: a module's top level, or a function's body."""

CATCH_ALL = ("BaseException", "Exception")
_BASES = {"ModuleNotFoundError": ("ImportError",)}


@dataclass(frozen=True)
class Cover:
    """What stands between a line and a failure."""

    owner: Owner
    is_muted: bool = False
    """It does not run with the new release, or it runs only under a test of the release."""
    is_for_typing: bool = False
    is_fallback: bool = False
    """It is in a handler that runs if a name is not there."""
    caught: frozenset[str] = frozenset()
    """The errors that a handler around it is there for."""
    is_swallowed: bool = False
    """A long `try` catches any error. That is not coping, but neither does the error get out."""

    def catches(self, error: str | None) -> bool:
        return error is not None and not self.caught.isdisjoint((error, *_BASES.get(error, ()), *CATCH_ALL))


@dataclass
class Ledger:
    checked: int = 0
    """How many times the code names something of the library's."""
    found: list[tuple[Use, Cover]] = field(default_factory=list)
    references: dict[Owner, set[Cover]] = field(default_factory=lambda: defaultdict(set))
    """Where each module is imported, and where each function is used."""
    homes: dict[Owner, Owner] = field(default_factory=dict)
    """The module or the function that each function is defined in."""
    patched: set[tuple[str, str | None]] = field(default_factory=set)
    """The library's paths that the code sets itself. One that is set on an instance counts only in its file."""
    defined: set[str] = field(default_factory=set)
    """The names of the code's own methods and attributes."""

    def unguarded(self) -> Iterator[Use]:
        for use, cover in self.found:
            is_patched = not self.patched.isdisjoint([(use.symbol, None), (use.symbol, use.file)])
            is_supplied = is_patched and use.raises is not None and use.change == "removed"
            is_unlikely = use.is_guess and (cover.is_fallback or leaf(use.symbol) in self.defined)
            if not (is_supplied or is_unlikely or self._copes(cover, use.raises, {})):
                is_swallowed = cover.is_swallowed and use.raises and use.level == "breaks"
                message = f"{use.message}, and a handler will swallow the {use.raises}"
                yield replace(use, level="may-break", message=message) if is_swallowed else use

    def _copes(self, cover: Cover, error: str | None, seen: dict[tuple[Owner, str | None], bool]) -> bool:
        return cover.is_muted or cover.catches(error) or self._is_only_reached_guarded(cover.owner, error, seen)

    def _is_only_reached_guarded(
        self, owner: Owner, error: str | None, seen: dict[tuple[Owner, str | None], bool]
    ) -> bool:
        """Such as a module for the old release, which a version test chooses to import."""
        if (owner, error) not in seen:
            seen[owner, error] = False
            references = [cover for cover in self.references.get(owner, ()) if cover.owner is not owner]
            home = self.homes.get(owner)
            is_guarded = bool(references) and all(self._copes(cover, error, seen) for cover in references)
            seen[owner, error] = is_guarded or (home is not None and self._is_only_reached_guarded(home, None, seen))
        return seen[owner, error]
