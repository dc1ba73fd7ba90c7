"""The line in a snapshot from which its code can be found again.

    git pkg=<tree id> _pkg=<tree id>
    wheel pkg-1.0-py3-none-any.whl <digest>
    sdist pkg-1.0.tar.gz <digest>
    dump api.json <digest>
    directory

The origins of the releases that it follows come after its own, each behind a `+`. A git origin names the packages and
not the commit, which a squash or a rebase would replace.
"""

import re
from collections.abc import Mapping

from signote._internal import progress
from signote._internal.config import layout
from signote._internal.sources.archive import Archive
from signote._internal.sources.git import FOLDER_MODE, GitTree, Repository, TreeEntry
from signote._internal.sources.tree import Form, Source

NOWHERE = "directory"
FOLLOWED_BY = " + "
_FORMS: Mapping[str, Form] = {"git": "source tree", "wheel": "built wheel", "dump": "griffe dump"}


def archive_origin(archive: Archive) -> str:
    return file_origin("wheel" if archive.is_wheel else "sdist", archive.filename, archive.digests()[0])


def file_origin(kind: str, filename: str, digest: str) -> str:
    return " ".join([kind, re.sub(r"[^\w.+!-]", "_", filename), digest])


def form_of(origin: str) -> Form | None:
    """None for an sdist or a directory, which may or may not hold what a build generates."""
    return _FORMS.get(origin.partition(" ")[0])


def committed_origin(tree: GitTree, source: Source) -> str:
    entries = {name: tree.entry(layout.join(root, name)) for name, root in sorted(_tops(source).items())}
    ids = [f"{name}={entry.id}" for name, entry in entries.items() if entry]
    return " ".join(["git", *ids]) if ids else NOWHERE


def tree_of_origin(origin: str, repository: Repository) -> GitTree | None:
    entries = {}
    for name, wanted in re.findall(r" ([\w.-]+)=([0-9a-f]{40,64})\b", origin):
        found = repository.objects.find(wanted)
        if found is None:
            return None
        entries[name] = TreeEntry(FOLDER_MODE if found.kind == "tree" else "100644", found.id)
    return GitTree(repository.objects, entries)


def _tops(source: Source) -> dict[str, str]:
    """The names that it installs, with their roots. Empty if two share a namespace, as no folder of git's does."""
    tree, root = source.tree, source.root
    tops = [package.partition(".")[0] for package in source.packages]
    forms = {path + end for top in tops for path in layout.package_paths(top) for end in ("", *layout.PYTHON_SUFFIXES)}
    own = (forms & tree.list(root).keys()).union(layout.top_level(tree.list, root)) - source.elsewhere.keys()
    roots = dict.fromkeys(own, root)
    for path, other in source.elsewhere.items():
        if roots.setdefault(path.partition("/")[0], other) != other:
            return {}
    return roots


def warn_of_mixed_sources(old: str, old_form: Form, new: str, new_form: Form) -> None:
    """Some forms of code differ even where the library does not."""
    if old_form == new_form:
        return
    if "griffe dump" in (old_form, new_form):
        reason = "whatever only one of them shows"
    else:
        reason = "whatever the build generates or leaves out"
    progress.warn(
        f"a {new_form} ({new or 'the working tree'}) is compared with a {old_form} ({old}): "
        f"{reason} will look like an API change"
    )
