"""Wall time and peak memory of a command."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def measure(
    command: str, folder: Path, says: str, *, runs: int = 5, before: Callable[[], object] = tuple, is_warm: bool = False
) -> Cost:
    """The median time of several runs. If it `is_warm`, a run that is not counted fills the cache first.

    Memory comes from one more run, because watching it takes a core from the command.
    """
    times = []
    for _ in range(runs + is_warm):
        before()
        start = time.perf_counter()
        _run(command, folder, says, subprocess.Popen.wait)
        times.append(time.perf_counter() - start)
    before()
    return Cost(statistics.median(times[-runs:]), _run(command, folder, says, _peak_bytes) / 1e6)


def clear_cache(folder: Path) -> None:
    shutil.rmtree(_cache_of(folder), ignore_errors=True)


def _cache_of(folder: Path) -> Path:
    return folder.with_name(folder.name + "-cache")


def _run(command: str, folder: Path, says: str, wait: Callable[[subprocess.Popen[bytes]], int]) -> int:
    """`says` must be in the output, so that a command that failed early is never taken for a fast one."""
    environment = {**os.environ, "SIGNOTE_CACHE_DIR": str(_cache_of(folder))}
    with tempfile.TemporaryFile() as log:
        result = wait(subprocess.Popen(command.split(), cwd=folder, env=environment, stdout=log, stderr=log))
        log.seek(0)
        output = log.read().decode()
    if says not in output:
        raise SystemExit(f"`{command}` did not say `{says}`:\n{output[-1000:]}")
    return result


def _peak_bytes(process: subprocess.Popen[bytes]) -> int:
    """The resident memory of the command and all its children together. Shared pages count once for each."""
    peak, top = 0, psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (top, *top.children(recursive=True))))
        time.sleep(0.005)
    return peak
