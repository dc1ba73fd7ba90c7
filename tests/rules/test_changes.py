import pytest

from tests.support.library import CLOSE, CORE, SEND, TIMEOUT_CLAIM, WITH_TIMEOUT, Library, entry


def test_an_undocumented_change_points_at_its_source_line_and_its_fix_can_be_pasted(library):
    library.code({"__init__.py": "from ._core import *\n", "_core.py": "\n\n" + WITH_TIMEOUT})
    (finding,) = library.findings()
    assert (finding.rule, finding.file, finding.line) == ("undocumented-change", "src/pkg/_core.py", 3)
    library.entries(timeout=entry() + finding.fix)
    assert library.findings() == []


@pytest.mark.parametrize(
    ("new", "place"),
    [
        ({"io.py": "\nclass File: ...\n" + CLOSE}, ("src/pkg/io.py", 2)),
        ({"io.py": "class File:\n    def read(self): ...\n"}, ("src/pkg/io.py", 1)),
        ({}, ("src/pkg/__init__.py", 1)),
    ],
)
def test_a_removal_points_at_what_held_the_symbol(tmp_path, new, place):
    library = Library.create(tmp_path, {"io.py": "class File:\n    def read(self): ...\n" + CLOSE})
    library.release("1.0.0")
    library.code(new)
    assert [(f.file, f.line) for f in library.findings("undocumented-change")] == [place]


@pytest.mark.parametrize(
    ("core", "file"),
    [
        (SEND, "src/pkg/_core.py"),
        (SEND + "class _File:\n    def close(self): ...\n", "src/pkg/_core.py"),
        (CORE, "src/pkg/__init__.py"),
    ],
)
def test_a_removal_points_at_the_file_that_lost_the_name(library, core, file):
    library.release("1.1.0", {"__init__.py": "from ._core import send, close\n", "_core.py": CORE})
    library.code({"__init__.py": "from ._core import send\n", "_core.py": core})
    assert [finding.file for finding in library.findings("undocumented-change")] == [file]


def test_an_entry_deleted_from_a_release_is_missed(library):
    library.release("1.1.0", WITH_TIMEOUT)
    (finding,) = library.findings()
    assert finding.message == "pkg.send: new parameter `timeout` in 1.1.0, but no entry says so"
    assert finding.file == "changelog/1.1.0/api.txt"
    assert (library.root / finding.file).read_text().splitlines()[finding.line - 1].startswith("pkg.send ")


def test_a_changed_type_or_value_is_only_a_warning(library):
    library.release("1.1.0", "N: int = 1\nM = 1\n", settings="complete: false")
    library.code("N: float = 1\nM = 2\n")
    assert [finding.severity for finding in library.findings()] == ["warning", "warning"]


def test_an_internal_entry_covers_a_change_that_breaks_nobody(library):
    library.code(WITH_TIMEOUT)
    library.entries(timeout=entry(TIMEOUT_CLAIM, type="internal"))
    assert library.findings() == []


def test_an_incomplete_release_keeps_its_changes_for_readers_and_still_checks_its_claims(library):
    library.release("1.1.0", SEND, settings="complete: false", wrong=entry(TIMEOUT_CLAIM))
    assert library.errors() == ["false-claim"]
    assert [change.symbol for change in library.history().find("v1.1").undocumented] == ["pkg.close"]


@pytest.mark.parametrize(("severity", "found"), [("warning", ["warning"]), ("note", ["note"]), ("off", [])])
def test_a_severity_can_be_configured(library, severity, found):
    library.configure(f'rules = {{ undocumented-change = "{severity}" }}')
    library.code(CORE + "def flush(): ...\n")
    assert [finding.severity for finding in library.findings()] == found


@pytest.mark.parametrize(
    ("old", "new", "needs_entry"),
    [
        ("(x: int)", "(x: int | None)", False),
        ("(x: list[int])", "(x: Sequence[int])", False),
        ("(x: Child)", "(x: Base)", False),
        ("() -> Base | None", "() -> Child", False),
        ("(x: int | None)", "(x: int)", True),
        ("(x: list[Child])", "(x: list[Base])", True),
        ("() -> Child", "() -> Base", True),
    ],
)
def test_a_type_that_no_caller_can_notice_is_only_a_note(tmp_path, old, new, needs_entry):
    code = "from collections.abc import Sequence\nclass Base: ...\nclass Child(Base): ...\ndef f{}: ..."
    library = Library.create(tmp_path, code.format(old))
    library.release("1.0.0")
    library.code(code.format(new))
    (finding,) = library.findings("undocumented-change")
    assert (finding.severity != "note") == needs_entry
