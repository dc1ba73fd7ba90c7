"""The key that ties all that the cache keeps to the code that made it."""

import os
import sys
import zlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def toolchain() -> str:
    """A cache key for the code that reads source: signote's, griffe's and Python's."""
    folders = os.walk(Path(__file__).parents[1])
    files = [f"{folder}/{name}" for folder, _, names in folders for name in names if name.endswith((".py", ".txt"))]
    own = zlib.crc32(b"".join(Path(file).read_bytes() for file in sorted(files)))
    # Importing griffe, or importlib.metadata, would take longer than all the rest of a small package's run.
    spec = find_spec("griffe")
    installed = Path(spec.origin).parents[1].glob("griffe*.dist-info") if spec and spec.origin else ()
    return f"{own} {sorted(folder.name for folder in installed)} {sys.version}"
