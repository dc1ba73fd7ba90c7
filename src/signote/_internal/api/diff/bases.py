"""Which base classes a class has lost."""

import re

from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.python.paths import is_excluded, leaf, rebased, short_path

_STRUCTURAL = re.compile(
    r"collections\.abc\.((Async)?(Iterable|Iterator)|Awaitable|Callable|Collection|Container|Hashable|Reversible|Sized)"
    r"|contextlib\.Abstract\w+|os\.PathLike"
)


def is_structural(base: str) -> bool:
    """Whether `isinstance` accepts any class that has its methods, so that only the loss of a method is a change."""
    return _STRUCTURAL.fullmatch(base) is not None


def lost_bases(before: Symbol, after: Symbol, old: Api, new: Api) -> list[str]:
    if after.kind != "class":  # An instance's bases only say where its members are.
        return []
    unseen = unseen_bases(before, after, old, new)
    return [base for base in before.bases if base not in unseen and _is_lost(base, after, old, new)]


def unseen_bases(before: Symbol, after: Symbol, old: Api, new: Api) -> list[str]:
    """The other distributions' bases that it no longer names, and that a new base may inherit from or even be."""
    if after.kind != "class":
        return []
    foreign = old.foreign_bases(before)
    lost = [base for base in before.bases if not old.owns(base) and _is_lost(base, after, old, new)]
    if new.foreign_bases(after) - foreign:
        return lost
    namesakes = {leaf(base) for base in after.bases if base not in new.symbols}
    return [base for base in lost if leaf(base) in foreign & namesakes]


def _is_lost(base: str, after: Symbol, old: Api, new: Api) -> bool:
    if not old.owns(base):
        # Another distribution's class may be imported by another of its paths.
        is_only_a_means = is_structural(base) or base == "abc.ABC"
        return not is_only_a_means and short_path(base) not in map(short_path, after.bases)
    # A base that left the API is reported as removed, and nobody can test for it any more.
    base = base if new.owns(base) else rebased(base, old.package, new.package)
    successor = new.resolve(base)
    if successor in (None, *after.bases) or is_excluded(base, new.reading.exclude):
        return False
    # A deprecated name for a class is listed as its subclass.
    now = new.listed(successor or "")
    is_old_name = now.is_deprecated and any(leaf(b) == leaf(base) for b in now.bases[:1] if b in after.bases)
    return now is not after and not is_old_name
