"""The line in a snapshot from which its code can be found again.

    git pkg=<tree id> _pkg=<tree id>
    wheel pkg-1.0-py3-none-any.whl <digest>
    sdist pkg-1.0.tar.gz <digest>
    dump api.json <digest>
    directory

The origins of the releases that it follows come after its own, each behind a `+`. A git origin names the packages and
not the commit, which does not exist yet when a release is cut.
"""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from signote._internal import progress
from signote._internal.config import layout
from signote._internal.errors import SignoteError
from signote._internal.sources.archive import Archive
from signote._internal.sources.checkout import as_staged, blob_ids
from signote._internal.sources.directory import object_id
from signote._internal.sources.git import FOLDER_MODE, LINK_MODE, SUBMODULE_MODE, GitTree, Repository, TreeEntry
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
    entries = {name: tree.entry(layout.join(root, name)) for root, names in _tops(source).items() for name in names}
    return _format({name: entry for name, entry in entries.items() if entry})


def working_origin(top: Path, source: Source) -> str:
    """The ids that the packages below this folder will have once they are committed. Nothing is written to git."""
    with suppress(SignoteError, OSError):
        if repository := Repository.find(top / source.root):
            algorithm = repository.run("rev-parse", "--show-object-format")
            entries: dict[str, TreeEntry] = {}
            for root, names in _tops(source).items():
                entries |= _top_entries(_files_to_commit(repository, top / root, names, algorithm), algorithm)
            return _format(entries)
    return NOWHERE


def tree_of_origin(origin: str, repository: Repository) -> GitTree | None:
    entries = {}
    for name, wanted in re.findall(r" ([\w.-]+)=([0-9a-f]{40,64})\b", origin):
        found = repository.objects.find(wanted)
        if found is None:
            return None
        entries[name] = TreeEntry(FOLDER_MODE if found.kind == "tree" else "100644", found.id)
    return GitTree(repository.objects, entries)


def _format(entries: Mapping[str, TreeEntry]) -> str:
    return " ".join(["git", *(f"{name}={entry.id}" for name, entry in sorted(entries.items()))]) if entries else NOWHERE


def _tops(source: Source) -> dict[str, list[str]]:
    """The names that each root installs. Empty if two share a namespace, which one folder of git's cannot stand for."""
    tree, root = source.tree, source.root
    tops = [package.partition(".")[0] for package in source.packages]
    forms = {path + end for top in tops for path in layout.package_paths(top) for end in ("", *layout.PYTHON_SUFFIXES)}
    own = (forms & tree.list(root).keys()).union(layout.top_level(tree.list, root)) - source.elsewhere.keys()
    roots = dict.fromkeys(own, root)
    for path, other in source.elsewhere.items():
        if roots.setdefault(path.partition("/")[0], other) != other:
            return {}
    return {one: sorted(name for name in roots if roots[name] == one) for one in set(roots.values())}


def _files_to_commit(repository: Repository, folder: Path, names: list[str], algorithm: str) -> dict[str, TreeEntry]:
    """Worked out here, because `git add` would write to the repository and run the filters that it configures."""
    here, prefix = Repository(folder), repository.folder_of(folder)
    rows = (row.partition("\t") for row in here.run("ls-files", "-z", "--stage", "--", *names).split("\0") if row)
    staged = {path: TreeEntry(*details.split()[:2]) for details, _, path in rows}
    untracked = here.run("ls-files", "-z", "--others", "--exclude-standard", "--", *names).split("\0")
    keeps_modes = here.try_run("config", "--type=bool", "core.fileMode") != "false"
    # Code is always hashed, so that an edit of the same size cannot make the origin name another API.
    data_files = {layout.join(prefix, path) for path in staged if not path.endswith(layout.PYTHON_SUFFIXES)}
    filtered = as_staged(repository, data_files)
    on_disk = (path for path in (*staged, *untracked) if (here.root / path).is_file())
    ids = blob_ids(repository, {layout.join(prefix, path) for path in on_disk}.difference(filtered))
    files = {}
    for path in (*staged, *untracked):
        file, known = here.root / path, staged.get(path)
        if known and (known.mode == SUBMODULE_MODE or layout.join(prefix, path) in filtered):
            files[path] = known
        elif file.is_symlink():
            files[path] = TreeEntry(LINK_MODE, object_id(os.fsencode(file.readlink()), "blob", algorithm))
        elif blobs := ids.get(layout.join(prefix, path)):
            mode = "100755" if keeps_modes and file.stat().st_mode & 0o100 else "100644"
            files[path] = TreeEntry(
                known.mode if known and not keeps_modes else mode,
                known.id if known and known.id in blobs else blobs[0],
            )
    return files


def _top_entries(files: Mapping[str, TreeEntry], algorithm: str) -> dict[str, TreeEntry]:
    """The entries of the top folder, from those of all the files below it."""
    entries = {path: entry for path, entry in files.items() if "/" not in path}
    folders: dict[str, dict[str, TreeEntry]] = {}
    for path in files.keys() - entries.keys():
        name, _, rest = path.partition("/")
        folders.setdefault(name, {})[rest] = files[path]
    for name, below in folders.items():
        rows = sorted(
            (os.fsencode(child) + b"/" * (mode == FOLDER_MODE), os.fsencode(f"{mode} {child}\0") + bytes.fromhex(id))
            for child, (mode, id) in _top_entries(below, algorithm).items()
        )
        entries[name] = TreeEntry(FOLDER_MODE, object_id(b"".join(row for _, row in rows), "tree", algorithm))
    return entries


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
