"""Every claim must be true."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.model import CheckedRelease
from signote._internal.rules.advice import advise_on_claim, advise_on_doubt
from signote._internal.rules.finding import Finding
from signote._internal.rules.wording import about_claim, headline


def unknown_symbol(release: CheckedRelease) -> Iterator[Finding]:
    for entry, claim in _claims(release):
        if claim.is_unknown:
            fix = "name it by a public path, or delete the claim if the change was taken back"
            yield _with_advice("unknown-symbol", release, entry, claim, fix)


def false_claim(release: CheckedRelease) -> Iterator[Finding]:
    for entry, claim in _claims(release):
        if claim.verdict.is_refuted and not claim.is_unknown:
            fix = "correct the claim, or delete it if the change was taken back"
            yield _with_advice("false-claim", release, entry, claim, fix)


def unverifiable_claim(release: CheckedRelease) -> Iterator[Finding]:
    for entry, claim in _claims(release):
        if claim.verdict.name == "unverifiable":
            is_accepted = claim.is_waived or claim.written.unchecked
            finding = about_claim(
                "unverifiable-claim", entry, claim, claim.verdict.reason or "", _remedy(claim, release)
            )
            if not claim.is_waived and not claim.written.unchecked:
                finding = replace(finding, advise=partial(advise_on_doubt, claim, release.comparison))
            # Before the first release there is nothing that a claim could be untrue of.
            has_past = release.written.previous is not None or release.new is None or claim.after is not None
            yield finding.at_most("note" if is_accepted else "error" if has_past else "warning")


def unmarked_break(release: CheckedRelease) -> Iterator[Finding]:
    """One entry that announces a break is enough, however many others mention it."""
    announced = {part for entry, claim in _claims(release) if _announces(entry) for part in claim.parts}
    for entry, claim in _claims(release):
        if not claim.breaking or _announces(entry):
            continue
        unannounced = [part.change for part in claim.parts if part.breaking and part not in announced]
        if claim.parts and not unannounced:
            continue
        change = unannounced[0] if unannounced else claim.as_change
        message = f"{headline(change, release.history.project)}, which breaks callers"
        fix = "add a `migration` that tells them what to do, or set `type: breaking`"
        if not entry.written.is_published:
            fix = "an `internal` entry is never published: set `type: breaking`"
        finding = about_claim("unmarked-break", entry, claim, ": ".join(filter(None, (message, change.detail))), fix)
        yield finding.at_most("warning" if release.written.imported else "error")


def _claims(release: CheckedRelease) -> Iterator[tuple[CheckedEntry, CheckedClaim]]:
    return ((entry, claim) for entry in release.entries for claim in entry.claims)


def _with_advice(rule: str, release: CheckedRelease, entry: CheckedEntry, claim: CheckedClaim, fix: str) -> Finding:
    finding = about_claim(rule, entry, claim, claim.verdict.reason or "", fix)
    return replace(finding, advise=partial(advise_on_claim, claim, release))


def _announces(entry: CheckedEntry) -> bool:
    return entry.written.is_published and entry.written.is_marked_breaking


def _remedy(claim: CheckedClaim, release: CheckedRelease) -> str:
    if claim.is_waived:
        return "nothing, if that setting is meant"
    if claim.written.unchecked:
        return "nothing, if a reviewer agrees with the reason"
    if release.new is None:
        return "name the code with `--source`" if release.version is None else "run `signote snapshot`"
    if release.old is None and release.previous:
        return f"record one with `signote snapshot {release.previous.name}`"
    if claim.written.change == "deprecated" and claim.after:
        return "mark it with `@warnings.deprecated`, set `deprecation-decorators`, or add `unchecked: <reason>`"
    return "make sure of it yourself, and record why source cannot show it with `unchecked: <reason>`"
