"""Other processes to read modules in, for a package that is large enough to pay for starting them."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor

_MAX_WORKERS = 8
"""With more, they only wait for the one process that resolves names."""


def start_workers() -> ProcessPoolExecutor | None:
    """Forks the workers, if it can. A spawned one would run the calling program's main script once more."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    may_fork = hasattr(os, "fork") and threading.active_count() == 1 and not multiprocessing.current_process().daemon
    if cores < 2 or not may_fork:
        return None
    try:
        return ProcessPoolExecutor(min(cores, _MAX_WORKERS), multiprocessing.get_context("fork"), _follow_parent)
    except (OSError, NotImplementedError):  # some sandboxes have no semaphores
        return None


def _follow_parent() -> None:
    """Makes a worker leave Ctrl-C to its parent, and end when the parent does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
