"""Each case in cases/ is a tiny library in two releases, and code that uses it.

A comment at the end of a line says how that line is reported. All other lines must not be. The cases are model-written.
"""

import re
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.files import write_tree

CASES = [
    pytest.param(case, id=f"{file.stem}: {case['name']}")
    for file in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for case in yaml.safe_load(file.read_text())
]


def files_of(case, part):
    single = "main.py" if part == "app" else "pkg/__init__.py"
    return case[part] if isinstance(case[part], dict) else {single: case[part]}


def reported(signote, root, old, new):
    result = signote("impact", root / old, root / new, "--package", "pkg", "--format", "json", cwd=root / "app")
    assert result.out, result.err
    uses = result.json["uses"]
    assert result.code == any(use["level"] == "breaks" for use in uses)
    assert all(use["fix"] for use in uses)
    return sorted({(use["file"], use["line"], use["level"]) for use in uses})


@pytest.mark.parametrize("case", CASES)
def test_exactly_the_marked_lines_are_reported(case, signote, tmp_path):
    if sys.version_info < tuple(case.get("python", ())):
        pytest.skip("this Python does not know the syntax")
    for part in ("old", "new", "app"):
        write_tree(tmp_path / part, files_of(case, part))
    marked = [
        (file, number, mark[1])
        for file, text in files_of(case, "app").items()
        for number, line in enumerate(text.splitlines(), 1)
        if (mark := re.search(r"# (breaks|may-break|deprecated)$", line))
    ]
    assert reported(signote, tmp_path, "old", "new") == sorted(marked)
    assert reported(signote, tmp_path, "old", "old") == []
