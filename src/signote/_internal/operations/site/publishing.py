"""The history as readers get it. Everything that is published starts here."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.model import History
from signote._internal.notes.model import Release
from signote._internal.operations.check import check
from signote._internal.render.plain import printable_line
from signote._internal.render.reports import format_text, printout_of
from signote._internal.sources.checkout import ignored_in

Say = Callable[[str], None]


def checked_for_readers(projects: Iterable[Project], source: str | None, say: Say) -> list[History]:
    """Nothing false is published: this raises if `signote check` fails."""
    reports = [check(project, source=source) for project in projects]
    if any(report.has_errors for report in reports):
        raise SignoteError(f"the changelog does not pass `signote check`:\n{format_text(printout_of(reports))}")
    return [for_readers(report.history, say) for report in reports]


def for_readers(history: History, say: Say) -> History:
    """Without the entries that are not ready to be seen. `say` is told of each."""
    changelog, ignored = history.changelog, tuple(f"{path}/" for path in ignored_in(history.project.root))

    def published(release: Release) -> Release:
        entries = []
        for entry in release.entries:
            if f"{entry.file}/".startswith(ignored):
                say(printable_line(f"Left out {entry.file}: git ignores it."))
            elif entry.type == "security" and release.version is None:
                say(printable_line(f"Left out {entry.file}: a security entry is not published before its release."))
            else:
                entries.append(entry)
        return replace(release, entries=tuple(entries))

    shown = replace(
        changelog, releases=tuple(map(published, changelog.releases)), unreleased=published(changelog.unreleased)
    )
    return history if shown == changelog else replace(history, changelog=shown)
