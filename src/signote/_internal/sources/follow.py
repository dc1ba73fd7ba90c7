"""Reads other distributions along with a release, each at the lowest version that the release allows."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from signote._internal import progress
from signote._internal.config import layout
from signote._internal.config.model import Follow
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.errors import SignoteError
from signote._internal.sources import origins, workspace
from signote._internal.sources.address import OutageError
from signote._internal.sources.archive import Archive, ArchiveTree
from signote._internal.sources.cache import Cache
from signote._internal.sources.promises import distribution_in, promises_by_package, read_promises
from signote._internal.sources.published import open_index, published_archive
from signote._internal.sources.tree import Source
from signote._internal.versions import parse_version


def following(source: Source, rows: Sequence[Follow], folder: Path, known: Mapping[str, Archive]) -> Source:
    """The source with what it follows. `known` has the releases that a snapshot has recorded, by distribution."""
    followed: dict[str, Source] = {}
    mounts: dict[str, str] = {}
    others: list[str] = []
    for row in rows:
        name = canonicalize_name(row.distribution)
        if name in known or (root := _root_in_repository(source, name)) is None:
            if name not in followed and (archive := known.get(name) or _required_release(source, row, folder)):
                followed[name] = _source_of(archive, row)
            holder = followed.get(name)
        else:
            holder = Source(source.tree, root, "", source.label or "the working tree", str)
        if holder and (row.module or row.at):
            module = _module(holder, row)
            path = row.at or module
            mounts |= {path: module} if path != module else {}
            others += [] if any(f"{path}.".startswith(f"{one}.") for one in source.packages) else [path]
    parts: list[Callable[[], str]] = [source.origin, *(one.origin for one in followed.values())]
    return replace(
        source,
        origin=lambda: origins.FOLLOWED_BY.join(part() for part in parts),
        others=(*source.others, *others),
        followed=tuple(followed.values()),
        mounts=mounts,
    )


def parts_of_bundle(source: Source) -> list[Follow]:
    """What a release requires at its own version. One that has no code does so to install that."""
    version = parse_version(read_promises(source).version or "")
    return [
        Follow(one.name)
        for one in _requirements(source) or ()
        if version and not one.marker
        if any(pin.operator == "==" and parse_version(pin.version) == version for pin in one.specifier)
    ]


def _root_in_repository(source: Source, name: str) -> str | None:
    for folder, root in workspace.distributions(source.tree):
        if canonicalize_name(distribution_in(source.tree, folder) or "") == name:
            return root
    return None


def _required_release(source: Source, row: Follow, folder: Path) -> Archive | None:
    """None for a release from before, or after, the time when the distribution was required."""
    place, name = source.label or "the working tree", row.distribution
    if (requirements := _requirements(source)) is None:
        fix = f"list it in `dependencies` under [project] in {PYPROJECT}, or name a built wheel with `--source`"
        raise SignoteError(f"cannot tell which version of `{name}` {place} requires", fix)
    wanted = [one for one in requirements if canonicalize_name(one.name) == canonicalize_name(name)]
    if not wanted:
        message = f"{place} does not require `{name}`"
        if not source.label or source.identity is None:  # It is today's code.
            fix = "add it to `dependencies` under [project], or take it out of `follow`"
            raise SignoteError(f"{message}, which `follow` names", fix, PYPROJECT)
        progress.warn(f"{message}, so that is not followed there")
        return None
    try:
        return _lowest([one for one in wanted if "extra" not in str(one.marker)] or wanted, folder)
    except SignoteError as error:
        raise type(error)(f"cannot follow `{name}` for {place}: {error.message}", error.fix, error.file) from None


def _lowest(wanted: Sequence[Requirement], folder: Path) -> Archive:
    """The cache stands in for an index that cannot be reached."""
    name = wanted[0].name
    index, cache = open_index(name, folder), Cache("followed")
    key = f"{[str(address.url) for address in index.addresses]} {[str(one) for one in wanted]}"
    try:
        uploads = index.uploads
    except OutageError:
        if (known := cache.get(key)) is None:
            raise
        return published_archive(name, Version(known.decode()), index=index)
    allowed = [v for v in uploads if any(one.specifier.contains(v, prereleases=True) for one in wanted)]
    if not allowed:
        fix = "publish such a release, or correct the requirement"
        raise SignoteError(f"the index has no release that fits `{wanted[0]}`", fix)
    version = min(allowed, key=lambda one: (one.is_prerelease, uploads[one].yanked is not None, one))
    archive = published_archive(name, version, index=index)
    if cache.get(key) != str(version).encode():
        cache.put(key, str(version).encode())
    return archive


def _source_of(archive: Archive, row: Follow) -> Source:
    tree, origin = ArchiveTree(archive), origins.archive_origin(archive)
    names = (*row.module, layout.guess_package(tree.list, row.distribution), *layout.candidates(tree.list))
    for name in filter(None, names):
        if (root := layout.find_package_root(tree.list, name)) is not None:
            return Source(tree, root, name, archive.filename, lambda: origin, archive.identity(), archive.is_wheel)
    raise SignoteError(f"found no Python package in {archive.filename}", "name the `module` in its row of `follow`")


def _module(holder: Source, row: Follow) -> str:
    names = row.module or (holder.package or layout.import_name(row.distribution),)
    if found := next((name for name in names if layout.holds(holder.tree.list, holder.root, name)), None):
        return found
    message = f"{holder.label} has no module {' and no '.join(f'`{name}`' for name in names)}"
    raise SignoteError(message, "add the name that it has there to `module` in its row of `follow`")


def _requirements(source: Source) -> list[Requirement] | None:
    """Those of each of its distributions. None if only a build would tell."""
    told = [one.requires for one in promises_by_package(source).values() if one.requires is not None]
    found = []
    for text in chain(*told):
        with suppress(InvalidRequirement):
            found.append(Requirement(text))
    return found if told else None
