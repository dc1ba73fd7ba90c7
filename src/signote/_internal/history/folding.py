"""Tells the entries of pre-releases again, as part of the release that they led to."""

from collections.abc import Sequence
from dataclasses import replace

from signote._internal.api.diff.apis import is_comparable
from signote._internal.history.checked import Judgement, Note
from signote._internal.history.comparison import Comparison
from signote._internal.history.patterns import holders
from signote._internal.history.verdicts.claims import judge
from signote._internal.notes.model import Claim


class _Renames:
    """What later steps made of the names that an earlier one used."""

    def __init__(self) -> None:
        self._paths: dict[str, str] = {}
        self._parameters: dict[tuple[str, str], str] = {}

    def path(self, path: str) -> str:
        owner = next((start for start in (path, *holders(path)) if start in self._paths), None)
        return self._paths[owner] + path[len(owner) :] if owner else path

    def parameter(self, path: str, name: str) -> str:
        return self._parameters.get((self.path(path), name), name)

    def go_back_over(self, notes: Sequence[Note], pair: Comparison) -> None:
        paths, parameters = {}, {}
        for judgement in (judgement for note in notes for judgement in note.claims):
            claim, path = judgement.claim, judgement.path
            events = [(c.change, c.symbol, c.parameter, c.to) for c in judgement.changes]
            for change, symbol, parameter, to in (*events, (claim.change, path, claim.parameter, claim.to)):
                if change == "moved" and to:
                    paths[symbol] = self.path(pair.project.expand(to))
                elif change == "parameter-renamed" and parameter and to:
                    parameters[self.path(symbol), parameter] = self.parameter(symbol, to)
        self._paths |= paths
        self._parameters |= parameters


def fold(steps: Sequence[Sequence[Note]], pair: Comparison) -> tuple[Note, ...]:
    """The notes of all steps (newest first), judged over the whole way, less those whose claims all cancelled out."""
    renames = _Renames()
    seen: set[tuple[str, str]] = set()
    folded: list[list[Note]] = []
    for notes in steps:
        folded.append([])
        for note in notes:
            retold = (_retell(judgement, note, renames, pair) for judgement in note.claims)
            claims = tuple(judgement for judgement in retold if judgement)
            if (claims or not note.claims) and note.identity not in seen:
                seen.add(note.identity)
                folded[-1].append(replace(note, claims=claims))
        renames.go_back_over(notes, pair)
    return tuple(note for notes in reversed(folded) for note in notes)


def _retell(judgement: Judgement, note: Note, renames: _Renames, pair: Comparison) -> Judgement | None:
    if judgement.verdict == "refuted" or pair.new is None:
        return judgement
    is_marked = note.entry.type == "breaking"
    claim = _under_final_names(judgement, renames, pair)
    retold = judge(claim, pair, is_marked_breaking=is_marked)
    if retold.verdict != "verified" and (claim.default or claim.value):
        # A later step may have changed the default again, which does not undo the change.
        bare = judge(replace(claim, default=None, value=None), pair, is_marked_breaking=is_marked)
        retold = retold if retold.verdict == judgement.verdict else bare
    is_whole_way_known = is_comparable(pair.old, pair.new) if pair.old else pair.since is None
    is_lost = retold.verdict != "verified" and judgement.verdict == "verified" and is_whole_way_known
    return None if retold.verdict == "refuted" or (is_lost and not retold.parts) else retold


def _under_final_names(judgement: Judgement, renames: _Renames, pair: Comparison) -> Claim:
    """What was added and then renamed was added under its last name, and two renames are one."""
    claim, path, project = judgement.claim, judgement.path, pair.project
    if claim.change == "moved" and claim.to:
        return replace(claim, to=project.abbreviate(renames.path(project.expand(claim.to))))
    if claim.change == "parameter-renamed" and claim.to:
        claim = replace(claim, to=renames.parameter(path, claim.to))
    elif claim.parameter and claim.change != "parameter-removed":
        claim = replace(claim, parameter=renames.parameter(path, claim.parameter))
    if claim.change != "removed" and (moved := renames.path(path)) != path:
        claim = replace(claim, symbol=project.abbreviate(moved))
    return claim
