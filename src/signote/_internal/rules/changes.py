"""Every API change must have a claim."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from signote._internal.api.change import Change
from signote._internal.config.model import Project
from signote._internal.history.drafts import draft_claim
from signote._internal.history.model import CheckedRelease
from signote._internal.notes.write import format_claims
from signote._internal.rules.finding import Finding, Severity
from signote._internal.rules.wording import about_change, headline


def undocumented_change(release: CheckedRelease) -> Iterator[Finding]:
    if release.written.complete:
        yield from (undocumented(change, release) for change in release.undocumented)


def undocumented(change: Change, release: CheckedRelease) -> Finding:
    project, written = release.history.project, release.written
    when = f" in {release.name}" if written.version else ""
    message = f"{headline(change, project)}{when}, but no entry says so"
    if change.breaking:
        message += "; it breaks callers" + (f": {change.detail}" if change.detail else "")
    # As a comment, so that the whole fix can be pasted.
    fix = f"# Add this to an entry in {written.folder}/" + ("" if written.version else ", or run `signote new`")
    finding = about_change("undocumented-change", release, change, message, fix)
    finding = finding.at_most(_ceiling(change))
    return replace(finding, advise=partial(_with_yaml, change, project))


def _ceiling(change: Change) -> Severity:
    if change.is_harmless:
        return "note"
    return "warning" if change.kind.is_slight and not change.breaking else "error"


def _with_yaml(change: Change, project: Project, finding: Finding) -> Finding:
    return replace(finding, fix=f"{finding.fix}\n{format_claims([draft_claim(change, project)]).rstrip()}")
