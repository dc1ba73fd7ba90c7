"""The libraries that are measured, and their installation."""

import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Library:
    name: str
    old: str
    new: str
    package: str


PINNED = {
    name: Library(name, old, new, package=name)
    for name, old, new in (
        ("anyio", "3.7.1", "4.8.0"),
        ("celery", "5.2.7", "5.4.0"),
        ("fsspec", "2023.6.0", "2024.12.0"),
        ("pyparsing", "3.0.9", "3.2.1"),
        ("redis", "4.6.0", "5.2.1"),
        ("starlette", "0.37.2", "0.46.2"),
        ("structlog", "22.1.0", "25.1.0"),
        ("tornado", "6.1", "6.4.2"),
    )
}


def parse_library(text: str) -> Library:
    if text in PINNED:
        return PINNED[text]
    if match := re.fullmatch(r"(\w[\w.-]*)==([\w.!+]+),([\w.!+]+)(?::(\w+))?", text):
        name, old, new, package = match.groups()
        return Library(name, old, new, package or name.lower().replace("-", "_"))
    raise argparse.ArgumentTypeError(f"`{text}` is not one of {', '.join(PINNED)}, nor like `arrow==1.2.3,1.3.0`")


def install(name: str, version: str, cache: Path) -> Path:
    """Returns a folder with the release and its dependencies, which later runs use again."""
    requirement = f"{name}=={version}"
    folder = cache / sys.implementation.cache_tag / requirement
    if folder.is_dir():
        return folder
    print(f"Installing {requirement} into {folder} ...", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    # The folder gets its name last, so that an interrupted installation is never taken for a whole one.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        target = Path(scratch, "target")
        command = [sys.executable, "-m", "pip", "install", "--no-compile", "--target", str(target), requirement]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode:
            raise SystemExit(f"pip could not install {requirement}:\n{result.stderr[-2000:]}")
        target.rename(folder)
    return folder
