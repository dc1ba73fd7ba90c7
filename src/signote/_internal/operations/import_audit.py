"""Holds imported notes against the recorded APIs: which changes they tell, and what they get wrong."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from packaging.version import Version

from signote._internal.api.change import Change
from signote._internal.history.drafts import draft_claim
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.verdicts import check_claim
from signote._internal.notes.importers.markdown import read_blocks
from signote._internal.notes.importers.mentions import match_changes
from signote._internal.notes.model import Entry
from signote._internal.rules.changes import undocumented
from signote._internal.rules.claims import unmarked_break
from signote._internal.rules.entries import unknown_name
from signote._internal.rules.finding import Finding


@dataclass(frozen=True)
class Audit:
    release: str
    """The release whose API the notes were held against."""
    also_for: tuple[str, ...]
    """The earlier releases of its line that have notes and no snapshot."""
    findings: tuple[Finding, ...]


def with_claims(release: CheckedRelease, entries: Sequence[Entry]) -> Iterator[Entry]:
    project = release.history.project
    matched = match_changes(entries, release.undocumented, release.comparison.apis, project) if entries else {}
    for entry in entries:
        drafts = (draft_claim(change, project) for change in matched.get(entry.slug, ()))
        claims = (check_claim(draft, release.comparison) for draft in drafts)
        # A hidden note cannot announce a break, and making it `breaking` would publish it.
        kept = [claim for claim in claims if claim.verdict.is_verified and (entry.is_published or not claim.breaking)]
        # What is yet to be released has to say that it breaks. A published note keeps the section that it was in.
        must_say = any(claim.breaking for claim in kept) and (entry.type == "other" or not release.version)
        yield replace(entry, claims=tuple(claim.written for claim in kept), type="breaking" if must_say else entry.type)


def audit_notes(history: History, versions: Collection[Version | None]) -> tuple[list[Audit], list[str]]:
    """The audits of the releases with these versions, newest first, and the names of those that cannot have one."""
    earlier: dict[CheckedRelease, list[CheckedRelease]] = {history.unreleased: []} if history.code else {}
    unaudited = []
    for release in history.releases:
        if not (release.written.imported and release.version in versions):
            continue
        if release.written.snapshot:
            earlier.setdefault(release, [])
        elif later := _first_of_line(release):
            earlier.setdefault(later, []).append(release)
        else:
            unaudited.append(release.name)
    audits = [
        Audit(release.name, tuple(other.name for other in others), tuple(_findings(release, others)))
        for release, others in earlier.items()
    ]
    return audits, unaudited


def _first_of_line(release: CheckedRelease) -> CheckedRelease | None:
    """2.16.1 for 2.16.0, if its changes are those since a release before 2.16.0."""
    version = release.version
    assert version
    for later in reversed(release.history.releases):
        if later.written.snapshot and later.version and later.version > version:
            since = later.previous.version if later.previous and later.previous.written.snapshot else None
            is_same_line = (later.version.major, later.version.minor) == (version.major, version.minor)
            return later if is_same_line and since and since < version else None
    return None


def _findings(release: CheckedRelease, earlier: Sequence[CheckedRelease]) -> Iterator[Finding]:
    """Old notes were never meant to list every change, but they were meant to list the breaking ones."""
    history, written = release.history, release.written
    names = list(unknown_name(release))
    entries = list(written.entries)
    for other in earlier:
        notes = other.written
        moved = replace(written, entries=notes.entries, highlights=notes.highlights, file=notes.file)
        names += unknown_name(CheckedRelease(moved, history))
        # These claims are not stored: in their own release, `check` would have no snapshot to verify them with.
        claimed = with_claims(release, notes.entries)
        entries += (replace(entry, claims=new.claims) for entry, new in zip(notes.entries, claimed, strict=True))
    whole = CheckedRelease(replace(written, entries=tuple(entries)), history) if earlier else release
    highlights = "\n\n".join(one.written.highlights or "" for one in (release, *earlier))
    breaks = (undocumented(change, whole) for change in _untold_breaks(whole, highlights))
    return (finding.at_most("warning").advised() for finding in (*names, *breaks, *unmarked_break(whole)))


def _untold_breaks(release: CheckedRelease, highlights: str) -> list[Change]:
    """Highlights hold no claims, but a break that they tell has been mentioned."""
    breaks = [change for change in release.undocumented if change.breaking]
    passages = [Entry("", "other", block.text) for block in read_blocks(highlights)] if breaks else []
    told = match_changes(passages, breaks, release.comparison.apis, release.history.project) if passages else {}
    return [change for change in breaks if change not in told.get("", ())]
