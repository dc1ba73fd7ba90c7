"""What `signote api` and `signote diff` print, and recorded releases as their sources."""

import sys

import pytest
from markdown_it import MarkdownIt

from tests.support.library import CORE, SEND, Library

OLD = "LIMIT = 8\ndef send(data, name=None): ...\ndef wait(): ...\n"
NEW = (
    "from warnings import deprecated\n"
    "LIMIT = 9\ndef send(data, tag=None, name=None): ...\n@deprecated('')\ndef wait(): ...\ndef close(): ...\n"
)
MARKDOWN = ("--format", "markdown")
JSON = ("--format", "json")
HOSTILE = [
    "<script>alert(1)</script>",
    "`<b>bold</b>`",
    "`` ` [link](https://example.com) ![image](x)",
    "*stars* __init__",
    "\n# heading\n::error::boom",
    "\x1b[2J\x07\r\u202e",
    "##[error]boom",
]


def with_text(text):
    return f"from typing import Literal\nA = {text!r}\ndef f(a={text!r}, b: Literal[{text!r}] = None): ...\n"


def test_a_diff_shows_breaking_changes_first_with_both_signatures(run):
    result = run(OLD, NEW)
    lines = result.out.splitlines()
    assert (result.code, result.err) == (0, "")
    assert [line for line in lines if line.isalpha()] == ["Breaking", "Deprecated", "Added", "Changed"]
    assert "pkg.send" in lines[1] and "`name` moves from position 2 to 3" in lines[1]
    assert [line.split(maxsplit=1) for line in lines[2:4]] == [
        ["before", "send(data, name=None)"],
        ["after", "send(data, tag=None, name=None)"],
    ]
    assert lines[-1] == "4 changes: 1 breaking, 1 deprecated, 1 added, 1 changed."


def test_a_diff_in_markdown_has_the_same_sections(run):
    text = run(OLD, NEW, options=MARKDOWN).out
    headings = [line.removeprefix("## ") for line in text.splitlines() if line.startswith("#")]
    assert headings == ["Breaking", "Deprecated", "Added", "Changed"]
    assert "`send(data, tag=None, name=None)`" in text


def test_an_empty_diff_says_so(run):
    assert run(OLD, OLD).out == run(OLD, OLD, options=MARKDOWN).out == "No API changes.\n"
    assert run(OLD, OLD, options=JSON).json == {"changes": [], "hidden": []}


def test_a_change_in_json_names_its_shortest_path_and_its_aliases(run):
    old, new = (
        {"pkg/__init__.py": "from .io import load", "pkg/io.py": f"def load({name}): ..."} for name in ("path", "file")
    )
    [change] = run(old, new, options=JSON).json["changes"]
    assert {key: change[key] for key in ("change", "symbol", "aliases", "parameter", "to", "breaking")} == {
        "change": "parameter-renamed",
        "symbol": "pkg.load",
        "aliases": ["pkg.io.load"],
        "parameter": "path",
        "to": "file",
        "breaking": True,
    }


def test_a_diff_leaves_out_what_is_excluded(run):
    result = run(OLD, NEW, options=(*JSON, "--exclude", "pkg.send", "--exclude", "pkg.[wc]*"))
    assert [change["symbol"] for change in result.json["changes"]] == ["pkg.LIMIT"]


def test_an_api_is_shown_as_an_outline_of_each_module(run):
    files = {
        "pkg/__init__.py": "from .io import File",
        "pkg/io.py": "class File:\n    def __init__(self, path): ...\n    async def read(self, *, size=-1): ...",
    }
    assert run(files).out.splitlines()[:6] == [
        "pkg",
        "  class File(path)",
        "    async read(*, size=-1)",
        "",
        "pkg.io",
        "  File = pkg.File  # alias",
    ]
    assert run(files, options=MARKDOWN).out.startswith("## `pkg`\n\n- `class File(path)`\n  - `async read(")


@pytest.mark.parametrize("text", HOSTILE)
def test_strings_in_the_source_cannot_steer_a_terminal_or_a_ci_runner(run, text):
    for packages in ([with_text(text)], [with_text("plain"), with_text(text)]):
        result = run(*packages)
        assert result.code == 0 and "##[" not in result.out
        assert all(line.isprintable() and not line.lstrip().startswith("::") for line in result.out.split("\n"))


@pytest.mark.parametrize("text", HOSTILE)
def test_strings_in_the_source_add_no_markup(run, text):
    def markup(*packages):
        tokens = MarkdownIt().parse(run(*packages, options=MARKDOWN).out)
        inline = {child.type for token in tokens for child in token.children or ()}
        return [token.type for token in tokens], inline - {"text", "code_inline"}

    assert markup(with_text(text)) == markup(with_text("x"))
    assert markup(with_text("plain"), with_text(text)) == markup(with_text("plain"), with_text("x"))


@pytest.fixture
def library(tmp_path):
    library = Library.create(tmp_path, settings='alias = "p"')
    library.release("1.0.0", CORE)
    library.release("2.0.0", SEND)
    return library


def test_two_recorded_releases_are_compared_without_their_source(library, signote):
    library.code("def unrelated(:")
    [change] = signote("diff", "1.0.0", "2.0.0", *JSON).json["changes"]
    assert (change["change"], change["symbol"]) == ("removed", "pkg.close")


def test_a_recorded_release_lists_as_its_source_did(library, signote):
    assert signote("api", "2.0.0", *JSON).json == signote("api", ".", *JSON).json
    assert signote("diff", "2.0.0", ".").out == "No API changes.\n"


def test_the_alias_of_the_project_is_shown_and_understood(library, signote):
    assert "  p.close" in signote("diff", "1.0.0", "2.0.0").out
    assert signote("diff", "1.0.0", "2.0.0", "--exclude", "p.close").out == "No API changes.\n"


def test_a_release_that_was_never_recorded_is_an_error(library, signote):
    result = signote("api", "3.0.0")
    assert result.code == 2 and "3.0.0" in result.err


@pytest.mark.parametrize("options", [(), MARKDOWN])
def test_a_diff_names_the_aliases_too(run, options):
    assert "pkg.transmit" in run(SEND + "transmit = send", "", options=options).out


@pytest.mark.skipif(sys.version_info < (3, 14), reason="template strings came with Python 3.14")
def test_a_template_string_is_a_default_like_any_other(run):
    old, new = (f"name = 'x'\ndef greet(text=t'{word} {{name}}', loud={word == 'Ho'}): ..." for word in ("Hi", "Ho"))
    assert run(old, old, options=JSON).json["changes"] == []
    assert "loud" in {change["parameter"] for change in run(old, new, options=JSON).json["changes"]}
