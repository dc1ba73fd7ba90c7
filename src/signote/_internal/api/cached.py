"""APIs in the cache."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import msgpack

from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.config.model import Reading
from signote._internal.python.toolchain import toolchain
from signote._internal.sources.cache import Cache

_Fields = tuple[str, dict[str, Symbol], dict[str, str], dict[str, str], dict[str, int], Reading, int, tuple[str, ...]]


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
    fields = api.package, api.symbols, api.aliases, api.types, api.lines, api.reading, api.revision, api.others
    return msgpack.encode(fields)


def decode_api(data: bytes) -> Api:
    return Api(*msgpack.decode(data, type=_Fields))
