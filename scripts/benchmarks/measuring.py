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


@dataclass(frozen=True)
class Job:
    command: str
    folder: Path
    says: str
    """It must be in the output, so that a command that failed early is never taken for a fast one."""
    before: Callable[[], object] = tuple


def measure(
    command: str, folder: Path, says: str, *, runs: int = 5, before: Callable[[], object] = tuple, is_warm: bool = False
) -> Cost:
    return in_turns(Job(command, folder, says, before), runs=runs, is_warm=is_warm)[0]


def in_turns(*jobs: Job, runs: int = 5, is_warm: bool = False) -> list[Cost]:
    """The median time of each job. They take turns, so that a slow minute of the machine slows all alike.

    If they are to be warm, a round that is not counted fills the cache first. Memory comes from one more run, because
    watching it takes a core from the command.
    """
    rounds = [[_run(job, subprocess.Popen.wait)[0] for job in jobs] for _ in range(runs + is_warm)]
    medians = map(statistics.median, zip(*rounds[-runs:], strict=True))
    return [Cost(seconds, _run(job, _peak_bytes)[1] / 1e6) for job, seconds in zip(jobs, medians, strict=True)]


def clear_cache(folder: Path, but: str = "") -> None:
    """`but` is how the name of a kind of entries to keep starts."""
    for kind in _cache_of(folder).glob("*/*/"):
        if not (but and kind.name.startswith(but)):
            shutil.rmtree(kind)


def _cache_of(folder: Path) -> Path:
    return folder.with_name(folder.name + "-cache")


def _run(job: Job, wait: Callable[[subprocess.Popen[bytes]], int]) -> tuple[float, int]:
    """The seconds that it took, and what `wait` gave."""
    job.before()
    environment = {**os.environ, "SIGNOTE_CACHE_DIR": str(_cache_of(job.folder))}
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        result = wait(subprocess.Popen(job.command.split(), cwd=job.folder, env=environment, stdout=log, stderr=log))
        seconds = time.perf_counter() - start
        log.seek(0)
        output = log.read().decode()
    if job.says not in output:
        raise SystemExit(f"`{job.command}` did not say `{job.says}`:\n{output[-1000:]}")
    return seconds, result


def _peak_bytes(process: subprocess.Popen[bytes]) -> int:
    """The resident memory of the command and all its children together. Shared pages count once for each."""
    peak, top = 0, psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (top, *top.children(recursive=True))))
        time.sleep(0.005)
    return peak
