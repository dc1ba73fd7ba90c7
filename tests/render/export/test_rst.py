import io

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import given, settings
from hypothesis import strategies as st

from signote._internal.render.export.prose import prose
from signote._internal.render.export.rst import to_rst

PIECES = [
    *"*_`|\\:<>[]()#-+=.&\"'",
    *("**", "``", "::", "__", " ", " ", "\n", "\n\n", "\n    ", "a", "A. ", "1. ", "- ", "> ", ".. ", "---", "```"),
    *(
        "[x](https://example.com/a_)",
        "`x`",
        ":raw:",
        "include:: x",
        "|a|b|\n|-|-|\n",
        "https://example.com/",
        "\u2022 ",
    ),
]


def parse(rst):
    warnings = io.StringIO()
    document = publish_doctree(rst, settings_overrides={"warning_stream": warnings, "halt_level": 5})
    assert not warnings.getvalue(), rst
    return document


@pytest.mark.parametrize(
    ("markdown", "rst"),
    [
        ("Use `a`s, *b* and **c `d`**.", "Use ``a``\\ s, *b* and **c** ``d``."),
        ("See ([#1](https://example.com/1)).", "See (`#1 <https://example.com/1>`__)."),
        ("- a\n  - b\n- c", "- a\n\n  - b\n\n- c"),
        ("3) a\n4) b", "3. a\n4. b"),
        ("```python\nif a:\n    b\n```", "::\n\n    if a:\n        b"),
        ("#### Why", "**Why**"),
    ],
)
def test_markup_is_translated(markdown, rst):
    assert to_rst(markdown) == rst


@pytest.mark.parametrize(
    "text",
    [
        ".. include:: secrets.txt",
        ".. _target: page.html",
        ":field: value",
        "A. Author wrote name_ and |this| and [1]_, as follows::",
        "--flag  does it",
        "*args and javascript:alert(1)",
        "Title\n^^^^^",
    ],
)
def test_text_stays_text(text):
    (paragraph,) = parse(to_rst(text)).children
    assert isinstance(paragraph, nodes.paragraph) and all(isinstance(one, nodes.Text) for one in paragraph.children)
    assert paragraph.astext().split() == text.split()


def test_a_role_does_not_come_alive():
    assert parse(to_rst(":math:`x` and `` :a:`b` ``")).astext() == ":math:x and :a:`b`"


def test_a_very_long_line_is_read():
    assert len(list(parse(to_rst(", ".join(["`name`"] * 2000))).findall(nodes.literal))) == 2000


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_parses_without_a_warning(text):
    parse(to_rst(prose(text).markdown))


def test_the_format_has_titles_and_lists(export):
    rst = export({"leak": "type: fix\nsummary: No `leak`.\n"}, "--format", "rst").out
    assert rst == "Release 1.1.0\n=============\n\nReleased 2026-02-01.\n\nBug Fixes\n---------\n\n- No ``leak``.\n"


@pytest.mark.parametrize("style", ["tensorflow", "keep-a-changelog"])
def test_the_suffix_chooses_it(export, signote, tmp_path, style):
    export({"leak": "type: fix\nsummary: No `leak`.\nauthors: [someone]\n"})
    command = ("export", "--format", style, "--output", "NEWS.rst")
    assert signote(*command).code == signote(*command, "--check").code == 0
    text = (tmp_path / "NEWS.rst").read_text()
    assert "No leak." in parse(text).astext() and "<!--" not in text
