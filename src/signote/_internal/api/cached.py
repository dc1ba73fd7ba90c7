"""APIs in the cache, and the key that ties all that is kept there to the code that made it."""

import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from msgspec import msgpack

from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.config.model import Reading
from signote._internal.sources.cache import Cache

_Fields = tuple[str, dict[str, Symbol], dict[str, str], dict[str, str], dict[str, int], Reading, int]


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


def cached_api(key: str, make: Callable[[], Api]) -> Api:
    """`key` names all that the API is made from."""
    if data := Cache("apis").get(f"{toolchain()} {key}"):
        return decode_api(data)
    api = make()
    with suppress(UnicodeEncodeError):  # A pattern from the command line need not be text.
        Cache("apis").put(f"{toolchain()} {key}", encode_api(api))
    return api


def is_cached(key: str) -> bool:
    return Cache("apis").get(f"{toolchain()} {key}") is not None


def encode_api(api: Api) -> bytes:
    return msgpack.encode((api.package, api.symbols, api.aliases, api.types, api.lines, api.reading, api.revision))


def decode_api(data: bytes) -> Api:
    return Api(*msgpack.decode(data, type=_Fields))
