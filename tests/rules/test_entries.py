from pathlib import Path

import pytest

from tests.support.library import SEND, entry


def test_every_bad_entry_is_reported_in_one_run(library):
    bad = {
        "key": "type: fix\nsumary: Typo.\n",
        "empty": "",
        "syntax": "summary: [open\n",
        "hash": "type: fix\nsummary: Fixed #12.\n",
    }
    library.entries(**bad)
    assert {Path(finding.file).stem for finding in library.findings("invalid-entry")} == set(bad)


def test_a_release_file_that_cannot_be_read_is_reported_and_not_its_consequences(library):
    library.entries("0.9.0", release="date: 2025-01-01\ncomplete: flase\n")
    assert library.errors() == ["invalid-entry"]


def test_prose_that_names_a_missing_symbol_is_reported_at_its_line(library):
    library.entries(note=entry(details="It calls `pkg.close()`\n  and then `pkg.sned(data)`."))
    assert [(f.rule, f.severity, f.line, f.fix) for f in library.findings()] == [
        ("unknown-name", "warning", 6, "did you mean `pkg.send`?")
    ]


def test_a_modules_getattr_does_not_hide_a_misspelt_name(library):
    library.code(SEND + "def __getattr__(name):\n    return load(name)\n")
    library.entries(note=entry(details="`pkg.sned`"))
    assert [finding.symbol for finding in library.findings("unknown-name")] == ["pkg.sned"]


def test_a_replacement_must_exist_too(library):
    library.entries(note=entry("deprecated pkg.close replacement=pkg.shut"))
    assert [finding.symbol for finding in library.findings("unknown-name")] == ["pkg.shut"]


@pytest.mark.parametrize(
    "text",
    [
        "`pkg.close`",
        "`os.sned`",
        "pkg.sned",
        "`pkg._core`",
        "`pkg.__version__`",
        "`pkg.toml`",
        "`pkg.lab.x`",
        "`pkg.config.debug`",
        "`pkg.Line.socket`",
        "~~~\n  `pkg.sned`\n  ~~~",
    ],
)
def test_prose_may_name_what_is_gone_foreign_private_excluded_or_out_of_sight(library, text):
    library.configure('exclude = ["pkg.lab"]')
    library.code(SEND + "config = make()\nclass Line:\n    def open(self):\n        self.socket = 1\n")
    library.entries(note=entry(details=text))
    assert library.findings("unknown-name") == []


def test_an_entry_that_came_back_after_its_release_is_reported(library):
    library.release("1.1.0", hang=entry(type="fix"))
    library.release("1.2.0")
    library.entries(hang=entry(type="fix"), other=entry(type="fix"))
    (finding,) = library.findings()
    assert (finding.rule, finding.severity, "1.1.0" in finding.message) == ("already-shipped", "warning", True)


def test_a_backport_of_an_unreleased_entry_is_only_noted(library):
    library.release("1.0.1", hang=entry(type="fix"))
    library.release("1.1.0", previous="1.0.0")
    library.entries(hang=entry(type="fix"))
    assert [finding.severity for finding in library.findings()] == ["note"]
    assert library.history().unreleased.entries[0].also_in == ("1.0.1",)
