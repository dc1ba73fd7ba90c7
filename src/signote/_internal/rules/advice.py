"""Works out what a wrong claim or name was meant to be. This is slow, and is done only for findings that are shown."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from signote._internal.errors import SignoteError
from signote._internal.history.checked import CheckedClaim
from signote._internal.history.comparison import Comparison
from signote._internal.history.model import CheckedRelease
from signote._internal.history.verdicts import check_claim
from signote._internal.python.paths import is_pattern, leaf, rank
from signote._internal.rules.finding import Finding
from signote._internal.suggestions import did_you_mean, nearest


def advise_on_claim(claim: CheckedClaim, release: CheckedRelease, finding: Finding) -> Finding:
    if other := _where_it_happened(claim, release):
        when = f"happened in {other.name}" if other.version else "is not released yet"
        return replace(finding, message=f"{finding.message}; this {when}", fix=f"move it to {other.written.folder}/")
    return replace(finding, fix=_correction(claim, release) or finding.fix)


def advise_on_doubt(claim: CheckedClaim, comparison: Comparison, finding: Finding) -> Finding:
    """What `**kwargs` or an open class might hide is as likely to be a misspelling."""
    is_absent = claim.before is None and claim.after is None
    guess = _respelt(claim.path, comparison) if is_absent and comparison.old else None
    advice = _did_you_mean(guess, comparison) or _nearest_parameter(claim)
    return replace(finding, fix=f"{advice} If not, {finding.fix}") if advice else finding


def advise_on_name(path: str, release: CheckedRelease, finding: Finding) -> Finding:
    if when := _when_it_existed(path, release):
        fix = "move the note to that release, or take the name out of backticks"
        return replace(finding, message=f"{finding.message}; it {when}", fix=fix, when=when)
    return replace(finding, fix=_nearest_symbol(path, release.comparison) or finding.fix)


def _when_it_existed(path: str, release: CheckedRelease) -> str | None:
    """The next release that brought the name, or else the last one that took it away."""
    history, version = release.history, release.version
    later = [other for other in history.releases if version and other.version and other.version > version]
    for other in (*reversed(later), *([history.unreleased] if version else [])):
        with suppress(SignoteError):
            if other.old and other.new and other.new.get(path) and not other.old.get(path):
                return f"came in {other.name}" if other.version else "is not released yet"
    with suppress(SignoteError):
        for other in release.ancestors():
            if other.old and other.new and other.old.get(path) and not other.new.get(path):
                return f"was removed in {other.name}"
    return None


def _where_it_happened(claim: CheckedClaim, release: CheckedRelease) -> CheckedRelease | None:
    path, history = claim.path, release.history
    if claim.parts or is_pattern(path) or not claim.written.kind.is_in_signatures:
        return None
    for other in (*history.releases, history.unreleased):
        # A release that cannot be opened is for `check` to report, and no reason to withhold this finding.
        with suppress(SignoteError):
            # Two look-ups spare the diff of every release in which the symbol stayed as it was.
            if other is not release and other.old and other.new and other.old.get(path) != other.new.get(path):
                there = check_claim(claim.written, other.comparison)
                if there.verdict.is_verified and not there.is_on_new_symbol:
                    return other
    return None


def _correction(claim: CheckedClaim, release: CheckedRelease) -> str | None:
    comparison = release.comparison
    if is_pattern(claim.path):
        return None
    if claim.before is None and claim.after is None:
        return _nearest_symbol(claim.path, comparison)
    if claim.moved_to and claim.after is None:
        return _nearest_symbol(claim.moved_to, comparison)
    if claim.parts:
        return None
    return _nearest_parameter(claim) or _what_did_change(claim, comparison)


def _nearest_parameter(claim: CheckedClaim) -> str | None:
    written = claim.written
    was, now = ([p.name for p in s.parameters or ()] if s else [] for s in (claim.before, claim.after))
    typed = next((name for name in (written.parameter, written.to) if name and name.lstrip("*") not in was + now), None)
    if typed is None or claim.moved_to or not claim.as_change.is_about_parameters:
        return None
    is_arrival = written.kind.category == "added" or typed == written.to
    if is_arrival or written.kind.category == "removed" or written.to:
        # If one parameter came or went, that is the one, however little its name resembles what was typed.
        candidates = [name for name in (now if is_arrival else was) if name not in (was if is_arrival else now)]
        if len(candidates) == 1:
            return f"did you mean `{candidates[0]}`?"
        if advice := did_you_mean(typed, candidates):
            return advice
    return did_you_mean(typed, now)


def _what_did_change(claim: CheckedClaim, comparison: Comparison) -> str | None:
    changes = comparison.index.at(claim.path) if comparison.index else ()
    real = dict.fromkeys(f"`{c.change}`" + (f" of `{c.parameter}`" if c.parameter else "") for c in changes)
    return f"claim what did change: {', '.join(real)}" if real else None


def _nearest_symbol(path: str, comparison: Comparison) -> str | None:
    """Suggests a path: with a misspelling corrected, or else the same name in another place."""
    guess = _respelt(path, comparison) or next(iter(_by_name(comparison).get(leaf(path), ())), None)
    if guess is None and (name := nearest(leaf(path), _by_name(comparison), cutoff=0.8)):
        guess = _by_name(comparison)[name][0]
    return _did_you_mean(guess, comparison)


def _did_you_mean(path: str | None, comparison: Comparison) -> str | None:
    return f"did you mean `{comparison.project.abbreviate(path)}`?" if path else None


def _respelt(path: str, comparison: Comparison) -> str | None:
    for api in comparison.apis:
        holder = api.nearest(path)
        if holder and holder != path:
            typed, dot, rest = path[len(holder) + 1 :].partition(".")
            is_elsewhere = not rest and typed in _by_name(comparison)
            name = nearest(typed, api.members(api.resolve(holder) or holder), cutoff=0.85 if is_elsewhere else 0.6)
            if name and api.get(guess := f"{holder}.{name}{dot}{rest}"):
                return guess
    return None


@lru_cache(maxsize=1)
def _by_name(comparison: Comparison) -> Mapping[str, list[str]]:
    paths = defaultdict(list)
    for path in sorted(comparison.paths, key=rank):
        paths[leaf(path)].append(path)
    return dict(paths)
