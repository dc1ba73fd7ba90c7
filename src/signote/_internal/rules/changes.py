"""Every API change must have a claim, and what could not be compared has to be said."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from signote._internal.api.change import Change
from signote._internal.api.model import Api
from signote._internal.config.load import setting_line
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.history.drafts import draft_claim
from signote._internal.history.model import CheckedRelease
from signote._internal.notes.model import SNAPSHOT_FILE, Claim
from signote._internal.notes.write import format_claims
from signote._internal.rules.finding import Finding, Severity
from signote._internal.rules.table import severities
from signote._internal.rules.wording import about_change, headline, place_of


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
    fix = f"# Add this to an entry in {written.folder}/" + (
        "" if written.version else f", or run `{project.command('new')}`"
    )
    finding = about_change("undocumented-change", release, change, message, fix)
    finding = finding.at_most(_ceiling(change))
    return replace(finding, advise=partial(_with_yaml, change, project))


def _ceiling(change: Change) -> Severity:
    if change.is_harmless:
        return "note"
    return "warning" if change.kind.is_slight and not change.breaking else "error"


def _with_yaml(change: Change, project: Project, finding: Finding) -> Finding:
    return replace(finding, fix=f"{finding.fix}\n{format_claims([draft_claim(change, project)]).rstrip()}")


def hidden_api(release: CheckedRelease) -> Iterator[Finding]:
    if release.written.complete:
        yield from (hidden(change, release) for change in release.hidden)


def hidden(change: Change, release: CheckedRelease) -> Finding:
    project, written = release.history.project, release.written
    name, when = project.abbreviate(change.symbol), f" in {release.name}" if written.version else ""
    claim = Claim("behavior-changed" if change.after else "removed", name, unchecked="<how you made sure>")
    fix = (
        "# Let source show it again, with a stub if need be. Or add a claim that says what became of it, like\n"
        f"{format_claims([claim]).rstrip()}\n"
        "# If nothing changed for callers, add this row to `ignore` under [tool.signote] instead:\n"
        f'# {{ symbol = "{name}", change = "hidden", reason = "<how you made sure>" }}'
    )
    return about_change("hidden-api", release, change, f"{name} went out of sight{when}: {change.detail}", fix)


def outdated_snapshot(release: CheckedRelease) -> Iterator[Finding]:
    if release.snapshot and release.previous and release.is_cut_off:
        yield Finding(
            "outdated-snapshot",
            "warning",
            f"{release.written.folder}/{SNAPSHOT_FILE}",
            1,
            f"{release.name} is not compared with {release.previous.name}, "
            "which was read by another revision of signote or with other settings",
            "run `signote snapshot --refresh` in a clone that has their tags, and commit the result",
        )


def nothing_to_check(release: CheckedRelease) -> Iterator[Finding]:
    if release.version or (api := release.new) is None:
        return
    project = release.history.project
    if not any(severities(project)[rule] for rule in ("undocumented-change", "false-claim")):
        message = "`undocumented-change` and `false-claim` are both off, so the API is not checked"
        yield unchecked_by_setting(project, "rules", message, "turn one of them on")
    elif project.reading.export_decorators and api.symbols.keys() <= {*api.packages} and not project.reading.exclude:
        message = f"no decorator of `export-decorators` declares a name in {project.package}, so nothing is checked"
        yield unchecked_by_setting(project, "export-decorators", message, "spell it as the code does")
    elif project.reading.exclude and all(s.kind == "module" and not s.is_open for s in api.symbols.values()):
        message = f"`exclude` leaves nothing of {project.package} to check"
        yield unchecked_by_setting(project, "exclude", message, "exclude only what is not public")
    elif _is_unreadable(api) and (_has_opaque_names(api) or not release.comparison.hidden):
        message = f"source shows not one signature of {project.package}, so a change to them would go unseen"
        fix = "add `.pyi` stubs, name a wheel that has them with `--source`, or turn this rule off to check names only"
        file, line = place_of(Change.hidden(api.package, message), release)
        yield Finding("nothing-to-check", "error" if release.old else "warning", file, line, message, fix)


def unchecked_by_setting(project: Project, key: str, message: str, fix: str) -> Finding:
    """`nothing-to-check`, at the setting that causes it."""
    return Finding("nothing-to-check", "error", PYPROJECT, setting_line(project, key) or 1, message, fix)


def _is_unreadable(api: Api) -> bool:
    """Whether all that can be called in it is compiled, generated or another distribution's."""
    symbols = api.symbols.values()
    if any(symbol.kind in ("class", "function") for symbol in symbols):
        return False
    return _has_opaque_names(api) or any(symbol.kind == "module" and symbol.is_open for symbol in symbols)


def _has_opaque_names(api: Api) -> bool:
    return any(symbol.is_opaque and symbol.file is None for symbol in api.symbols.values())
