"""Other processes to work in: workers for the modules of a large package, and one for the second of two jobs."""

import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar, cast

_Result = TypeVar("_Result")
_MAX_WORKERS = 8
"""With more, they only wait for the one process that resolves names."""

_readers = ContextVar("readers", default=1)
"""How many processes are each reading a package, and so share the cores."""


def start_workers() -> ProcessPoolExecutor | None:
    """Forks the workers, if it can."""
    if (cores := _cores()) < 2:
        return None
    try:
        return ProcessPoolExecutor(min(cores, _MAX_WORKERS), multiprocessing.get_context("fork"), _follow_parent)
    except (OSError, NotImplementedError):  # some sandboxes have no semaphores
        return None


@contextmanager
def beside(work: Callable[[], _Result]) -> Iterator[Callable[[], _Result]]:
    """Has another process do the work while the block runs, if there is a core for it. Gives what waits for the result.

    If none comes, the work is done here, and so meets any error that the other process met.
    """
    if _cores() < 2:
        yield work
        return
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def send() -> None:
        receiver.close()  # Or it would wait for ever for a parent that was killed, and keep that one's locks.
        with suppress(BaseException):
            sender.send(work())

    def result() -> _Result:
        with suppress(EOFError, OSError):
            return cast(_Result, receiver.recv())
        return work()

    helper, before = multiprocessing.get_context("fork").Process(target=send), _readers.set(2)
    try:
        with sender, suppress(OSError):
            helper.start()
        yield result
    finally:
        _readers.reset(before)
        receiver.close()
        if helper.pid:
            helper.kill()
            helper.join()


def _cores() -> int:
    """Those that this process may fork for.

    Forking is unsafe on macOS, and a spawned process would run the calling program's main script again.
    """
    if sys.platform in ("darwin", "win32") or threading.active_count() > 1 or multiprocessing.current_process().daemon:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return math.ceil(cores / _readers.get())


def _follow_parent() -> None:
    """Makes a worker leave Ctrl-C to its parent, and end when the parent does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
