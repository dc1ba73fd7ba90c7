"""changesets' fragments: one note a Markdown file, below the packages that it concerns and the size of each step."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from packaging.utils import canonicalize_name

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.notes.importers.entry_types import guess_type
from signote._internal.notes.importers.markup import read_markup
from signote._internal.notes.importers.sections import Placement, make_entry
from signote._internal.notes.model import Entry

_TYPES = {"major": "breaking", "minor": "feature", "patch": "fix", "none": "other"}
_STEP = rf"""["']?([\w@/.-]+)["']? *: *["']?({"|".join(_TYPES)})["']?"""
_FRONT_MATTER = re.compile(rf"\s*--- *\n(?: *(?:{_STEP})? *\n)*--- *$", re.MULTILINE)


def steps_in(text: str) -> dict[str, str] | None:
    """For each package, `major`, `minor` or `patch`. None if the text is no changeset."""
    found = _FRONT_MATTER.match(text)
    return dict(re.findall(_STEP, found[0])) if found else None


def read_changeset(
    text: str, file: str, steps: Mapping[str, str], is_shared: bool, project: Project
) -> Iterator[Entry]:
    """`is_shared` says that the folder has the notes of several packages."""
    names = {canonicalize_name(name) for name in (project.name, project.distribution, project.package)}
    own = [name for name in steps if canonicalize_name(name) in names]
    own = own or [name for name in steps if not is_shared or canonicalize_name(name.rpartition("/")[2]) in names]
    if steps and not own:
        raise SignoteError(f"this changeset is not for {project.distribution}, and is left out", "nothing", file)
    step = steps[own[0]] if own else "none"
    blocks = read_markup(_FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text, count=1), file)
    for entry in make_entry(blocks, Placement("breaking" if step == "major" else "other"), file, project):
        yield replace(entry, type=guess_type(entry.summary, _TYPES[step])) if entry.type == "other" else entry
