"""Gets modules' outlines: from the cache, or by reading them."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec

from signote._internal.errors import SignoteError
from signote._internal.python.outline.model import Outline
from signote._internal.python.toolchain import toolchain
from signote._internal.sources.cache import Cache
from signote._internal.sources.tree import Source

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

SERIAL_BYTES = 800_000
"""So much uncached source is read in this process before others are started."""

_decode = msgspec.msgpack.Decoder(Outline).decode


class OutlineStore:
    """A source's outlines, by each file's path in its tree. Close it, to end any workers."""

    def __init__(self, source: Source) -> None:
        self.modules: dict[str, str] = {}
        """The module of each file that was asked for."""
        self._source = source
        self._cache = Cache("outlines")
        self._keys: dict[str, str] = {}
        self._ready: dict[str, bytes] = {}
        self._running: dict[str, Future[bytes]] = {}
        self._workers: Executor | None = None
        self._missed_bytes = 0

    def get(self, module: str, file: str) -> Outline:
        self.modules[file] = module
        if file not in self._ready and file not in self._running:
            self._look_up(module, file)
        data = self._ready.pop(file, None)
        if data is None:
            data = self._await(file) or _read(self._code(file), module, self._label(file))
            if self._key(module, file) == self._keys[file]:  # else it was written to meanwhile
                self._cache.put(self._keys[file], data)
        return _decode(data)

    def recall(self, module: str, file: str, fingerprint: str) -> Outline | None:
        """The outline of a file as it once was, if the cache still has it."""
        data = self._cache.get(self._key(module, file, fingerprint))
        return None if data is None else _decode(data)

    def expect(self, module: str, file: str, *, is_certain: bool = False) -> None:
        """Start on a module that will probably be needed. What is wrong with it only matters once it is.

        One that is certain to be needed counts towards starting the workers.
        """
        if (self._workers or is_certain) and file not in self._keys:
            with suppress(SignoteError, RuntimeError, OSError):
                if not self._look_up(module, file):
                    code = self._code(file)
                    if self._workers:
                        self._running[file] = self._workers.submit(_read, code, module, self._label(file))

    @property
    def is_parallel(self) -> bool:
        return self._workers is not None

    def close(self) -> None:
        if self._workers:
            self._workers.shutdown(cancel_futures=True)

    def _key(self, module: str, file: str, fingerprint: str | None = None) -> str:
        return f"{toolchain()} {module} {file.rpartition('/')[2]} {fingerprint or self._source.tree.fingerprint(file)}"

    def _look_up(self, module: str, file: str) -> bool:
        key = self._keys[file] = self._key(module, file)
        if (data := self._cache.get(key)) is not None:
            self._ready[file] = data
        return data is not None

    def _code(self, file: str) -> bytes:
        code = self._source.tree.read(file)
        if self._missed_bytes <= SERIAL_BYTES < self._missed_bytes + len(code):
            from signote._internal.python.outline.workers import start_workers

            self._workers = start_workers()
        self._missed_bytes += len(code)
        return code

    def _await(self, file: str) -> bytes | None:
        with suppress(RuntimeError):  # a worker died: the module is read here instead
            return self._running.pop(file).result() if file in self._running else None
        return None

    def _label(self, file: str) -> str:
        return f"{self._source.label}:{file}" if self._source.label else file


def _read(code: bytes, module: str, file: str) -> bytes:
    from signote._internal.python.outline.reader import read_outline  # brings griffe, which a warm run does not need

    return msgspec.msgpack.encode(read_outline(code, module, file))
