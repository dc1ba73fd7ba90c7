"""What pip's and uv's settings have in common."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from signote._internal.config.pyproject import PYPROJECT
from signote._internal.errors import SignoteError
from signote._internal.files import checkout_root, decode, is_inside
from signote._internal.sources.address import Certificates, IndexAddress

SYSTEM_FOLDER = Path("/etc")


@dataclass
class IndexSettings:
    """One installer's indexes. In each list, the one that it prefers comes first."""

    from_variables: list[IndexAddress] = field(default_factory=list)
    """Those that take the public index's place."""
    from_files: list[IndexAddress] = field(default_factory=list)
    """Likewise, unless a variable does."""
    extra: list[IndexAddress] = field(default_factory=list)
    pinned: list[IndexAddress] = field(default_factory=list)
    """Those that the distribution is tied to."""
    no_index: str | None = None
    """The variable or the file that forbids asking any."""
    is_merged: bool = False
    """A version may come from any of them, and not only from the first that has the name."""
    certificates: list[tuple[Certificates, bool]] = field(default_factory=list)
    """Each with whether the user set it, and not the checkout."""


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def is_on(value: str) -> bool:
    return value.lower() in ("1", "true", "t", "yes", "y", "on")


def read_settings(file: Path) -> str | None:
    """None if there is no such file. One that cannot be read may name a private index, so that is an error."""
    try:
        return decode(file.read_bytes(), str(file), "replace") if os.path.isfile(file) else None  # noqa: PTH113
    except OSError as error:
        raise SignoteError(f"cannot read the file: {error.strerror}", "check its permissions", str(file)) from None


def is_in_checkout(file: Path, folder: Path) -> bool:
    """Whether a pull request could have written the file, or made it a link."""
    top = checkout_root(folder) or next((p for p in (folder, *folder.parents) if (p / PYPROJECT).exists()), None)
    return top is not None and any(is_inside(step, top) for step in (file, *file.absolute().parents))
