"""What must fail on import, or when a command is run, is an error. What a build may still supply is not."""

import pytest

from tests.support.branches import Topic
from tests.support.library import Library, entry

FIX = entry(type="fix", summary="Tidier.")
PADDED = {"__init__.py": "from ._core import *\n", "_core.py": "from ._util import pad as _pad\n"}


def broken(library):
    findings = library.signote("check", "--format", "json").json["findings"]
    found = (one for one in findings if one["rule"] == "broken-import")
    return [(one["file"], one["line"], one["message"].split("`")[-2]) for one in found]


@pytest.mark.parametrize(
    ("code", "line", "symbol"),
    [
        ("from ._util import pad", 1, "pkg._util.pad"),
        ("from ._util import LIMIT", 1, "pkg._util.LIMIT"),
        ("from ._util import Hint", 1, "pkg._util.Hint"),
        ("import os\nimport pkg._gone", 2, "pkg._gone"),
        ("from . import _gone", 1, "pkg._gone"),
        ("from ._gone import *", 1, "pkg._gone"),
        ("EMPTY = 1\n__all__ = ['EMPTY', 'BLANK']", 2, "BLANK"),
    ],
)
def test_what_must_fail_is_found_at_its_line(tmp_path, code, line, symbol):
    util = "from typing import TYPE_CHECKING\nLIMIT: int\nif TYPE_CHECKING:\n    Hint = int\n"
    library = Library.create(tmp_path, {"_gone.py": "def send(): ...", "__init__.py": "from ._gone import send"})
    library.release("1.0.0")
    library.code({"_core.py": code, "_util.py": util})
    assert broken(library) == [("src/pkg/_core.py", line, symbol)]


@pytest.mark.parametrize(
    "files",
    [
        {"_core.py": "try:\n    from ._util import pad\nexcept ImportError:\n    pad = None", "_util.py": ""},
        {"_core.py": "def later():\n    from ._util import pad", "_util.py": ""},
        {"_core.py": "from ._util import pad", "_util.py": "def __getattr__(name):\n    return name"},
        {"_core.py": "from ._util import pad", "_util.py": "from other import *"},
        {"_core.py": "from ._util import pad", "_util.py": "import os\nif os.name == 'nt':\n    pad = 1"},
        {"_core.py": "from ._fast import pad", "_fast.pyi": "def pad(): ..."},
        {"_core.py": "from ._fast import pad", "_fast.c": ""},
        {"__init__.py": "__all__ = ['extra']", "extra.py": ""},
        {"tests/__init__.py": "from pkg._util import pad", "_util.py": ""},
    ],
)
def test_what_may_work_is_left_alone(tmp_path, files):
    assert broken(Library.create(tmp_path, files)) == []


def test_an_edit_is_seen_after_a_search_that_found_nothing(tmp_path):
    library = Library.create(tmp_path, PADDED | {"_util.py": "def pad(): ..."})
    assert broken(library) == []
    library.write({"src/pkg/_util.py": "def pad(width): ..."})
    assert broken(library) == []
    library.write({"src/pkg/_util.py": "def fill(width): ..."})
    assert broken(library) == [("src/pkg/_core.py", 1, "pkg._util.pad")]


def test_a_finding_moves_with_its_line_and_goes_once_the_name_is_there(tmp_path):
    library = Library.create(tmp_path, {"_core.py": "\nfrom ._util import pad\n", "_util.py": "def fill(): ..."})
    assert broken(library) == [("src/pkg/_core.py", 2, "pkg._util.pad")]
    library.write({"src/pkg/_core.py": "\n\nfrom ._util import pad\n"})
    assert broken(library) == [("src/pkg/_core.py", 3, "pkg._util.pad")]
    library.write({"src/pkg/_util.py": "def fill(): ...\ndef pad(): ..."})
    assert broken(library) == []


def test_a_module_is_generated_if_git_ignores_it_or_it_was_imported_without_a_file(repo):
    topic = Topic.start(repo)
    topic.start_from({"_core.py": "from ._built import number\n"})
    topic.library.write({".gitignore": "_version.py\n", "src/pkg/_version.py": ""})
    topic.library.write({"src/pkg/_more.py": "from ._built import number\nfrom . import _version\n"})
    topic.commit(fix=FIX)
    assert topic.lint() == []
    topic.library.write({"src/pkg/_core.py": "from ._biult import number\n"})
    assert topic.lint() == ["broken-import"]


def test_a_command_needs_its_target(tmp_path):
    library = Library.create(tmp_path, {"_cli.py": "def main(): ..."}, '[project.scripts]\npkg = "pkg._cli:main"')
    assert broken(library) == []
    library.code({"_cli.py": "def run(): ..."})
    assert broken(library) == [("pyproject.toml", 1, "pkg._cli.main")]


@pytest.mark.parametrize(
    ("files", "is_broken"),
    [
        ({}, True),
        ({"src/pkg/net.pyx": ""}, False),
        ({"setup.py": "from setuptools_rust import RustExtension"}, False),
    ],
)
def test_a_stub_replaces_deleted_code_only_if_something_is_compiled(tmp_path, files, is_broken):
    library = Library.create(tmp_path, {"__init__.py": "", "net.py": "def send(): ...", "net.pyi": "def send(): ..."})
    library.release("1.0.0")
    (library.root / "src/pkg/net.py").unlink()
    library.write(files)
    assert broken(library) == [("src/pkg/net.pyi", 1, "pkg.net")] * is_broken
