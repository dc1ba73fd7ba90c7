"""The Python and the platform that code is read for."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from signote._internal.python import stdlib

_SYSTEMS = {"linux": "Linux", "darwin": "Darwin", "win32": "Windows"}


@dataclass(frozen=True)
class Target:
    python: tuple[int, int] = stdlib.PYTHON
    platform: Literal["linux", "darwin", "win32"] = "linux"

    @cached_property
    def facts(self) -> dict[str, object]:
        """What code finds when it asks where it runs."""
        major, minor = self.python
        return {
            "sys.version_info": (major, minor, 0, "final", 0),
            "sys.version_info.major": major,
            "sys.version_info.minor": minor,
            "sys.hexversion": major << 24 | minor << 16 | 0xF0,
            "sys.implementation.name": "cpython",
            "sys.platform": self.platform,
            "os.name": "nt" if self.platform == "win32" else "posix",
            "platform.system()": _SYSTEMS[self.platform],
            "platform.python_implementation()": "CPython",
            "six.PY2": False,
            "six.PY3": True,
        }
