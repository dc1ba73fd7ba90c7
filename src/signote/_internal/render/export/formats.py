"""A release's notes in the shape of TensorFlow's RELEASE.md, or of Keep a Changelog, whose six titles are fixed.

A list's marker, such as `- `, also sets how deep an item's further lines stand.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from signote._internal.api.change import Change
from signote._internal.api.kinds import KINDS
from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.notes.model import Claim
from signote._internal.render.export.look import Look
from signote._internal.render.export.prose import code, join_items, link, literal, prose
from signote._internal.render.export.release_notes import ReleaseNotes, section
from signote._internal.render.links import author_url, comparison_url, issue_url, pr_url, tracker_label
from signote._internal.suggestions import some_of

# The bullet is four wide, which is what Python-Markdown needs to see a nested list.
TENSORFLOW = Look("# Release {version}\n\nReleased {date}.", "## {title}", "*   ")
TENSORFLOW_RST = Look("Release {version}\n===\n\nReleased {date}.", "{title}\n---", "- ", is_rst=True)

TITLE = "# Changelog"
RST_TITLE = "=========\nChangelog\n========="
KEEP_A_CHANGELOG = Look("## [{version}] - {date}", "### {title}", "- ")
KEEP_A_CHANGELOG_RST = Look("{version} - {date}\n---", "{title}\n~~~", "- ", is_rst=True)
SECTIONS = ("Added", "Changed", "Deprecated", "Removed", "Fixed", "Security")
_SECTION_OF_TYPE = {
    "feature": "Added",
    "breaking": "Changed",
    "performance": "Changed",
    "docs": "Changed",
    "other": "Changed",
    "deprecation": "Deprecated",
    "fix": "Fixed",
    "security": "Security",
}
# So many harmless changes of one kind are named. Breaking ones are all named.
_BRIEF = 12
_REASONS = 5
_LINE_START = re.compile(r"\n(?!\n)")


def as_tensorflow(project: Project, notes: ReleaseNotes, look: Look) -> str:
    heading = look.release_heading(project, notes)
    return "\n\n".join((heading, *map(look.text, opening(notes)), *sections(project, notes, look)))


def opening(notes: ReleaseNotes) -> Iterator[str]:
    release = notes.release
    if release.yanked is not None:
        yield prose(release.yanked).after("**This release was yanked.**").rstrip()
    if release.highlights:
        yield prose(release.highlights).markdown


def sections(project: Project, notes: ReleaseNotes, look: Look) -> Iterator[str]:
    for type, entries in groupby(notes.entries, section):
        yield look.titled(project.types[type], _entry_list(project, entries, look.bullet))
    if notes.undocumented:
        yield look.titled("API Changes Without a Note", _change_list(project, notes.undocumented, look.bullet))
    if notes.contributors:
        names = ", ".join(_person(project, name) for name in notes.contributors)
        yield look.titled("Thanks to our Contributors", names)


def as_keep_a_changelog(project: Project, notes: ReleaseNotes, look: Look) -> str:
    release = notes.release
    heading = look.release_heading(project, notes)
    is_flagged = release.yanked is not None and "\n" not in heading
    blocks = [f"{heading} [YANKED]" if is_flagged else heading, *map(look.text, opening(notes))]

    sections: dict[str, list[CheckedEntry]] = {title: [] for title in SECTIONS}
    for entry in sorted(notes.entries, key=lambda one: (not one.is_breaking, (one.written.area or "").casefold())):
        sections.setdefault(_section(project, entry), []).append(entry)
    for title, entries in sections.items():
        if entries:
            blocks.append(look.titled(title, _entry_list(project, entries, look.bullet, flag_breaks=True)))

    if notes.undocumented:
        blocks.append(look.titled("API changes without a note", _change_list(project, notes.undocumented, look.bullet)))
    if notes.contributors:
        blocks.append(look.text(f"Thanks to {', '.join(_person(project, name) for name in notes.contributors)}."))
    label = f"[{release.version or 'Unreleased'}]"
    has_label = label in heading and f"{label}(" not in heading and not look.is_rst
    if has_label and (url := comparison_url(project, notes.previous, release.version)):
        blocks.append(f"{label}: {url}")
    return "\n\n".join(blocks)


def _section(project: Project, entry: CheckedEntry) -> str:
    written = entry.written
    if written.claims and all(claim.kind.category == "removed" for claim in written.claims):
        return "Removed"
    return _SECTION_OF_TYPE.get(written.type) or project.types[written.type]


def _entry_list(project: Project, entries: Iterable[CheckedEntry], marker: str, *, flag_breaks: bool = False) -> str:
    """One item for each entry. Neighbours that share an area are nested under it."""
    items: list[str] = []
    for _, grouped in groupby(entries, lambda entry: (entry.written.area or "").casefold()):
        group = list(grouped)
        texts = [_item(marker, _entry(project, entry, flag_breaks and entry.is_breaking)) for entry in group]
        if area := group[0].written.area:
            texts = [_item(marker, f"{_area(project, area)}\n{join_items(texts)}")]
        items += texts
    return join_items(items)


def _change_list(project: Project, changes: Sequence[Change], marker: str) -> str:
    """One item for each kind of change, the breaking kinds first."""

    def kind(change: Change) -> tuple[bool, int]:
        return not change.breaking, list(KINDS).index(change.change)

    items = []
    for _, grouped in groupby(sorted(changes, key=kind), kind):
        group = list(grouped)
        title = group[0].change.replace("-", " ").capitalize()
        names = [_change(project, change) for change in group]
        if group[0].breaking:
            items.append(f"{marker}**{title} (breaking):** {', '.join(names)}")
        else:
            items.append(f"{marker}{title}: {some_of(names, _BRIEF, ', ')}")
    return join_items(items)


def _person(project: Project, name: str) -> str:
    url = author_url(project, name)
    return link(literal("@" + name.removeprefix("@") if url else name), url)


def _entry(project: Project, entry: CheckedEntry, is_flagged: bool) -> str:
    written = entry.written
    summary = prose(written.summary.strip())
    text = summary.after("**Breaking:**") if is_flagged else summary.markdown
    if asides := ", ".join(_asides(project, entry)):
        text += f" ({asides})" if summary.is_paragraph else f"\n\n({asides})"
    if entry.is_breaking and written.type != "breaking":
        text += f"\n\n{_why_it_breaks(project, entry)}"
    if written.details:
        text += "\n\n" + prose(written.details).markdown
    if written.migration:
        text += "\n\n" + prose(written.migration).after("**Migration:**")
    return text


def _why_it_breaks(project: Project, entry: CheckedEntry) -> str:
    """For an entry whose author did not call it breaking, and whose summary is therefore unlikely to say."""
    reasons: dict[tuple[str, str], str] = {}
    for claim in (claim for claim in entry.claims if claim.breaking):
        for change in [change for change in claim.shown_changes if change.breaking] or [claim.as_change]:
            what = f"{code(project.abbreviate(change.symbol))}: {literal(change.describe(project.abbreviate))}"
            # Several new parameters shift the same old ones, which is one reason.
            key = change.symbol, change.detail or what
            reasons.setdefault(key, f"{what} ({literal(change.detail)})" if change.detail else what)
    return f"**What breaks:** {some_of(list(reasons.values()), _REASONS)}."


def _asides(project: Project, entry: CheckedEntry) -> Iterator[str]:
    if entry.written.claims:
        yield from _deprecation_terms(entry.written.claims)
    for ids, url in ((entry.written.issues, issue_url), (entry.written.prs, pr_url)):
        for id in ids:
            yield link(f"#{id}" if id.isdecimal() else literal(tracker_label(id)), url(project, id))
    if entry.also_in:
        yield "also in " + " and ".join(entry.also_in)


def _deprecation_terms(claims: Sequence[Claim]) -> Iterator[str]:
    """Those that hold for all that the entry deprecates."""
    deprecations = [claim for claim in claims if claim.change == "deprecated"]
    replacements, removals = {c.replacement for c in deprecations}, {c.removal for c in deprecations}
    if len(replacements) == 1 and (replacement := replacements.pop()):
        yield f"replacement: {literal(replacement) if ' ' in replacement or '`' in replacement else code(replacement)}"
    if len(removals) == 1 and (removal := removals.pop()):
        yield f"to be removed in {literal(removal)}"


def _area(project: Project, area: str) -> str:
    is_symbol = project.owns(project.expand(area)) and " " not in area
    return code(area) if is_symbol else literal(area)


def _change(project: Project, change: Change) -> str:
    symbol = project.abbreviate(change.symbol)
    if change.kind.about == "distribution":
        return code(change.parameter or "")
    text = code(f"{symbol}({change.parameter})" if change.parameter else symbol)
    return f"{text} to {code(project.abbreviate(change.to))}" if change.to else text


def _item(marker: str, text: str) -> str:
    return marker + (_LINE_START.sub("\n" + " " * len(marker), text) if "\n" in text else text)
