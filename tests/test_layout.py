"""What docs/contributing.md says of the source, as far as import-linter does not hold it."""

import ast
import re
from collections import Counter
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src/signote/_internal"


def statements(file):
    return ast.parse(file.read_bytes()).body


def test_a_package_s_init_holds_only_its_docstring():
    assert {len(statements(file)) for file in SOURCE.rglob("__init__.py")} == {1}


def test_no_two_classes_share_a_name():
    # The Python API has types of its own, under the same names, so that the ones inside stay free to change.
    files = (file for file in SOURCE.rglob("*.py") if file.name != "interface.py")
    names = Counter(s.name.lstrip("_") for file in files for s in statements(file) if isinstance(s, ast.ClassDef))
    assert names and [name for name, count in names.items() if count > 1] == []


def test_the_files_that_it_names_exist():
    root = SOURCE.parents[2]
    named = re.findall(r"`([\w/]+\.py)`", (root / "docs/contributing.md").read_text(encoding="utf-8"))
    files = [file.as_posix() for top in (SOURCE, root / "tests") for file in top.rglob("*.py")]
    assert named and [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
