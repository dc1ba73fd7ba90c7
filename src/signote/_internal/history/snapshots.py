"""The recorded APIs of a changelog's releases, each parsed once and only when it is asked for."""

from signote._internal.api.snapshot import Snapshot, parse_snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.notes.model import Changelog, Release
from signote._internal.sources.tree import Tree


class Snapshots:
    """`parsed` holds snapshots by their file's fingerprint. Pass one to two trees, and they share what is equal."""

    def __init__(
        self, project: Project, changelog: Changelog, tree: Tree, parsed: dict[str, Snapshot] | None = None
    ) -> None:
        self._project = project
        self._files = {release.name: release.snapshot for release in changelog.releases}
        self._baseline = self._files.get(str(changelog.unreleased.previous))
        """Every lint needs this one, so it is worth caching."""
        self._tree = tree
        self._parsed = parsed
        self._by_file: dict[str, Snapshot] = {}
        self._lines: dict[str, dict[str, int]] = {}

    def get(self, release: Release) -> Snapshot | None:
        return self._read(release.snapshot, ()) if release.snapshot else None

    def get_previous(self, release: Release) -> Snapshot | None:
        return self._read(release.previous_snapshot, ()) if release.previous_snapshot else None

    def line_of(self, file: str, path: str) -> int | None:
        """Where a snapshot lists a symbol."""
        if file not in self._lines:
            rows = decode(self._tree.read(file), file).split("\n")
            self._lines[file] = {row.partition(" ")[0]: number for number, row in enumerate(rows, 1)}
        return self._lines[file].get(path)

    def _read(self, file: str, waiting: tuple[str, ...]) -> Snapshot:
        if file not in self._by_file:
            if self._parsed is None:
                self._by_file[file] = self._parse(file, waiting)
            else:
                key = self._tree.fingerprint(file)
                self._by_file[file] = self._parsed[key] = self._parsed.get(key) or self._parse(file, waiting)
        return self._by_file[file]

    def _parse(self, file: str, waiting: tuple[str, ...]) -> Snapshot:
        def find_base(name: str) -> Snapshot:
            base = self._files.get(name)
            if base is None:
                message = f"the snapshot is the difference from that of {name}, which is missing"
                raise SignoteError(message, f"restore {self._project.changelog}/{name} from version control", file, 1)
            if base in (file, *waiting):
                message = f"the snapshot is the difference from that of {name}, which in turn depends on it"
                raise SignoteError(message, "restore both from version control", file, 1)
            return self._read(base, (*waiting, file))

        return parse_snapshot(decode(self._tree.read(file), file), file, find_base, is_cached=file == self._baseline)
