"""A folder for a build to work in."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock


@contextmanager
def workspace(folder: Path) -> Iterator[Path]:
    """An empty folder that is removed afterwards. Builds take turns in it, and clear away what a killed one left."""
    lock = folder.with_name(f"{folder.name}.lock")
    with FileLock(lock):
        try:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):  # On Windows, filelock deletes the file itself.
                lock.unlink()
