"""Runs Zensical, which has no plugins, on a copy of the documentation that holds the pages as files."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from signote._internal.errors import SignoteError
from signote._internal.files import write_atomically
from signote._internal.history.model import History
from signote._internal.operations.site.content import Content, make_content
from signote._internal.operations.site.settings import MkDocsSettings


def build_with_zensical(histories: Sequence[History], settings: MkDocsSettings, site_dir: Path, strict: bool) -> None:
    if find_spec("zensical") is None:
        raise SignoteError("Zensical is not installed", "install signote with its `zensical` extra")
    if not settings.docs_dir.is_dir():
        raise SignoteError(
            f"there is no folder {settings.docs_dir}", "create it, or set `docs_dir`", settings.file.name
        )
    content = make_content(histories, settings.folder, settings.values.get("site_url"))
    superseded = content.superseded_in(settings.docs_dir)
    # Zensical wants both folders below its settings, which have to stay where their relative paths lead.
    home = settings.file.parent
    with tempfile.TemporaryDirectory(prefix="signote-build-", dir=home) as folder:
        stage = Path(folder)
        shutil.copytree(settings.docs_dir, stage / "docs", ignore=shutil.ignore_patterns(stage.name))
        for path in superseded:
            (stage / "docs" / path).unlink()
        for path, text in content.files.items():
            write_atomically(stage / "docs" / path, text)
        file = home / f"{stage.name}.yml"
        try:
            write_atomically(file, yaml.dump(_overrides(settings, content, stage.name)))
            _run(file, strict)
        finally:
            file.unlink(missing_ok=True)
        shutil.move(stage / "site", site_dir)


def _overrides(settings: MkDocsSettings, content: Content, stage: str) -> dict[str, Any]:
    pages = (path for path in content.files if path.endswith(".md") and path not in content.overviews)
    nav = settings.values.get("nav")
    return {
        "INHERIT": settings.file.name,
        "docs_dir": f"{stage}/docs",
        "site_dir": f"{stage}/site",
        "not_in_nav": "\n".join([settings.values.get("not_in_nav") or "", *(f"/{path}" for path in pages)]),
        **({"nav": content.linked_from(nav)} if isinstance(nav, list) else {}),
    }


def _run(file: Path, strict: bool) -> None:
    # Without -P, a folder of the project that is named like a library would be imported in its place.
    command = [sys.executable, "-P", "-m", "zensical", "build", "--config-file", str(file)]
    if strict:
        command.append("--strict")
    done = subprocess.run(
        command, cwd=file.parent, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        output = re.sub(r"\x1b\[[\d;]*m", "", done.stdout + done.stderr).partition("Traceback (most recent call last)")
        said = "\n".join([output[0].strip(), *output[2].strip().splitlines()[-1:]]).strip()
        fix = "correct what it reports" + (", or pass `--no-strict`" if strict else "")
        raise SignoteError(f"Zensical stopped:\n{said}", fix)
