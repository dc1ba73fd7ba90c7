"""What a release keeps on disk while it is being made, and so what shows that one was cut short."""

import os
import shutil
from pathlib import Path, PurePosixPath

from msgspec import Struct
from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.versions import parse_version


def release_folder(project: Project, version: Version) -> str:
    return PurePosixPath(project.changelog, str(version)).as_posix()


class Journal(Struct, frozen=True):
    project: Project

    @property
    def folder(self) -> Path:
        return self.project.root / self.project.changelog / ".releasing"

    @property
    def draft(self) -> Path:
        """The release's folder, until it is renamed."""
        return self.folder / "draft"

    @property
    def version_file(self) -> Path:
        return self.folder / "version"

    def unfinished(self) -> Version | None:
        """The release whose folder stands, but whose run has not come to its end."""
        if self.folder.is_symlink() or not self.version_file.is_file() or self.draft.exists():
            return None
        version = parse_version(self.version_file.read_text("ascii", errors="replace"))
        return version if version and (self.project.root / release_folder(self.project, version)).is_dir() else None

    def clear(self) -> bool:
        """Returns whether there was anything."""
        if not os.path.lexists(self.folder):
            return False
        if self.folder.is_symlink() or not self.folder.is_dir():
            self.folder.unlink()
        else:
            # The version goes first: without the draft it would say that the rename has happened.
            self.version_file.unlink(missing_ok=True)
            shutil.rmtree(self.folder)
        return True
