"""Drafts an entry for the API changes that have none yet."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property

from signote._internal.api.change import Change
from signote._internal.config.layout import join
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import project_file, write_atomically
from signote._internal.history.drafts import draft_claim
from signote._internal.history.model import History, load_history
from signote._internal.history.working import WorkingCode
from signote._internal.notes.model import PLACEHOLDER, Entry, Problem
from signote._internal.notes.parse import parse_entry
from signote._internal.notes.spelling import find_type
from signote._internal.notes.write import format_entry, unique_slug
from signote._internal.operations.branch.base import find_branch
from signote._internal.operations.branch.findings import unclaimed_on_branch
from signote._internal.operations.branch.histories import BranchHistories
from signote._internal.operations.check import open_code
from signote._internal.python.paths import is_pattern, is_within, leaf
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.suggestions import did_you_mean, offer

_TYPE_OF_CATEGORY = {"deprecated": "deprecation", "added": "feature"}

_WHAT_TO_SAY = "say what changed, for someone who uses the package."

_MAX_LENGTH = 200


@dataclass(frozen=True)
class Draft:
    """What is known of a new entry before its author has said anything."""

    history: History
    changes: tuple[Change, ...]

    @property
    def is_breaking(self) -> bool:
        return any(change.breaking for change in self.changes)

    @cached_property
    def proposed_summary(self) -> str | None:
        return propose_summary(self.changes, self.history.code) if self.history.code else None

    @property
    def proposed_type(self) -> str:
        categories = {change.kind.category for change in self.changes}
        wishes = [
            *(["breaking"] if self.is_breaking else []),
            *(name for category, name in _TYPE_OF_CATEGORY.items() if category in categories),
            "other" if categories else "fix",
        ]
        types = self.history.project.types
        return next((name for name in wishes if name in types), next(iter(types)))


def draft(project: Project, *, source: str | None = None, symbols: Sequence[str] = ()) -> Draft:
    """`symbols` picks some of the changes: paths, with all that is in them, or patterns."""
    history, changes = _unclaimed(project, source, is_picking=bool(symbols))
    if not symbols:
        return Draft(history, tuple(change for change in changes if not change.is_harmless))
    picked = {change for symbol in symbols for change in _pick(symbol, changes, history)}
    return Draft(history, tuple(change for change in changes if change in picked))


def entry_type(project: Project, typed: str) -> str:
    if name := find_type(typed, project.types):
        return name
    raise SignoteError(f"`{typed}` is not a type of entry", offer(typed, project.types))


def write_entry(draft: Draft, typed: Entry) -> tuple[str, Sequence[Problem]]:
    """Completes what the user typed, and writes it. Returns the file and what is left to mend in it."""
    project, changelog = draft.history.project, draft.history.changelog
    folder = changelog.unreleased.folder
    taken = {entry.slug for release in (changelog.unreleased, *changelog.releases) for entry in release.entries}
    taken |= {name.lower().rpartition(".")[0] for name in DirectoryTree(project.root).list(folder)}
    entry = replace(
        typed,
        slug=unique_slug(typed.summary or _topic(draft) or typed.type, taken),
        summary=typed.summary or f"{PLACEHOLDER}: {draft.proposed_summary or _WHAT_TO_SAY}",
        claims=tuple(draft_claim(change, project) for change in draft.changes),
    )
    file = f"{folder}/{entry.slug}.yaml"
    text = format_entry(entry)
    write_atomically(project_file(project.root, file), text)
    return file, parse_entry(text.encode(), file, entry.slug, tuple(project.types))[1]


def _unclaimed(project: Project, source: str | None, *, is_picking: bool) -> tuple[History, tuple[Change, ...]]:
    """All that `check` or `lint` would ask a claim for. Outside a branch there is only `check`."""
    code = open_code(project, source)
    try:
        branch = find_branch(project.root)
    except SignoteError:
        history = load_history(project, source=code)
        return history, history.unreleased.undocumented if code else ()
    histories = BranchHistories(project, branch, code)
    own = [change for change in unclaimed_on_branch(histories) if not change.is_hidden]
    unreleased = histories.head.unreleased
    # What an incomplete cycle had before this branch is somebody else's work, and needs no claim.
    is_own_only = not unreleased.written.complete and bool(branch.files) and not is_picking
    changes = (*(() if is_own_only else unreleased.undocumented), *own) if code else ()
    return histories.head, tuple({tuple(change.halves): change for change in changes}.values())


def _pick(symbol: str, changes: Sequence[Change], history: History) -> list[Change]:
    project = history.project
    wanted = project.expand(symbol.strip().removesuffix("()"))
    forms = {wanted, *(api.resolve(wanted) or wanted for api in history.unreleased.comparison.apis)}

    def is_wanted(path: str) -> bool:
        return fnmatchcase(path, wanted) if is_pattern(wanted) else any(is_within(path, form) for form in forms)

    picked = [c for c in changes if any(map(is_wanted, c.paths))]
    if not picked:
        names = list(dict.fromkeys(project.abbreviate(change.symbol) for change in changes))
        fix = did_you_mean(symbol, names) or (f"these have: {', '.join(names[:10])}" if names else "leave out --symbol")
        raise SignoteError(f"`{symbol}` has no change that still needs a claim", fix)
    return picked


def _topic(draft: Draft) -> str | None:
    """Words for the slug that another branch is unlikely to choose too."""
    if draft.changes:
        change = draft.changes[0]
        return f"{leaf(change.symbol)} {change.parameter or ''} {change.change.removeprefix('parameter-')}"
    repository = Repository.find(draft.history.project.root)
    return repository.try_run("branch", "--show-current") if repository else None


def propose_summary(changes: Sequence[Change], code: WorkingCode) -> str | None:
    """From the first new symbol or parameter that has a description."""
    from signote._internal.python.outline.notices import described_parameters  # brings griffe

    for change in (change for change in changes if change.kind.category == "added"):
        name = code.project.abbreviate(change.symbol)
        for docstring in _docstrings(change.symbol, code):
            text = described_parameters(docstring).get(change.parameter, "") if change.parameter else docstring
            sentence = re.split(r"(?<=\.)\s", " ".join(text.partition("\n\n")[0].split()))[0]
            if sentence and len(sentence) <= _MAX_LENGTH:
                subject = f"`{name}` takes `{change.parameter}`" if change.parameter else f"New `{name}`"
                return f"{subject}: {sentence.rstrip('.')}."
    return None


def _docstrings(path: str, code: WorkingCode) -> Iterator[str]:
    """That of a symbol's definition and, for a class, of its constructor."""
    from signote._internal.python.outline.bodies import Def
    from signote._internal.python.outline.text import ModuleText

    api, source = code.api, code.source
    listed = api.resolve(path)
    if listed is None or (file := api.listed(listed).file) is None:
        return
    with suppress(SignoteError):
        tree = ModuleText(source.tree.read(join(source.root, file)), file).tree
        definitions = (node for node in ast.walk(tree) if isinstance(node, Def | ast.ClassDef))
        is_module, line = api.listed(listed).kind == "module", api.lines.get(listed)
        found = [tree] if is_module else [node for node in definitions if node.lineno == line]
        inner = [n for node in found for n in node.body if isinstance(n, Def) and n.name in ("__init__", "__new__")]
        yield from filter(None, map(ast.get_docstring, [*found, *inner]))
