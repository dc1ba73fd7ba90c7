"""Cross-references, admonitions and deep lists, in each output."""

import pytest
from bs4 import BeautifulSoup

from signote._internal.render.export.prose import prose
from signote._internal.render.export.rst import to_rst
from signote._internal.render.markdown import to_html
from signote._internal.render.markup import with_alerts, without_references
from tests.support.library import Library, entry


@pytest.mark.parametrize(
    ("text", "markdown", "rst"),
    [
        (":func:`pkg.send`", "`pkg.send`", ":func:`pkg.send`"),
        ("a :py:meth:`~pkg.A.b`, too", "a `b`, too", "a :meth:`~pkg.A.b`, too"),
        ("{class}`the pool <pkg.Pool>`", "`the pool`", ":class:`the pool <pkg.Pool>`"),
        (":ref:`the *way* <intro>`", r"the \*way\*", ":ref:`the *way* <intro>`"),
        (":func:`!pkg.send`", "`pkg.send`", "``pkg.send``"),
        ("[sending][pkg.send]", "`sending`", ":obj:`sending <pkg.send>`"),
        ("[`pkg.send`][] [pkg.A][]", "`pkg.send` `pkg.A`", ":obj:`pkg.send` :obj:`pkg.A`"),
        ("[the start][first-steps]", "the start", ":ref:`the start <first-steps>`"),
    ],
)
def test_a_cross_reference_is_a_role_for_sphinx_and_code_for_github(text, markdown, rst):
    assert (without_references(text), to_rst(text)) == (markdown, rst)


@pytest.mark.parametrize(
    "text",
    [
        ":raw:`<b>` :download:`a.txt` {eval}`x`",
        "[a][b] and grid[0][a.b]",
        "``:func:`pkg.send` `` and `[a][pkg.b]`",
        "```\n:func:`pkg.send`\n!!! note\n    a\n```",
        "[a][pkg.b]\n\n[pkg.b]: https://example.com",
        ".. raw:: html\n\n   <b>",
    ],
)
def test_all_else_stays_as_it_is(text):
    assert without_references(with_alerts(text)) == text


@pytest.mark.parametrize(
    "text", ["!!! danger\n\n    One.\n\n    Two.", "??? error\n    One.\n\n    Two.", ".. danger:: One.\n\n   Two."]
)
def test_an_admonition_is_an_alert_or_a_directive(text):
    text += "\nThree."
    assert prose(text).markdown.split("\n\n")[-1] == "Three." and prose(text).markdown.startswith(
        "> [!CAUTION]\n> One."
    )
    assert to_rst(prose(text).markdown) == ".. caution::\n\n    One.\n\n    Two.\n\nThree."
    alert = BeautifulSoup(to_html(text), "html.parser").select_one(".markdown-alert-caution")
    assert alert.text.split() == ["Caution", "One.", "Two."]


def test_a_list_of_any_depth_keeps_its_text_as_text():
    text = "".join(f"{'  ' * depth}- <b>level{depth}\n" for depth in range(150))
    for output in (to_html(text), prose(text).markdown, to_rst(text).replace("<", "&lt;")):
        assert output.count("level") == 150 and "<b>" not in output


def test_without_a_reference_a_name_leads_to_its_history_or_is_code(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0", note=entry(type="fix", summary="[Sending][pkg.send] and :func:`os.read`."))
    library.signote("pages", "out")
    title = BeautifulSoup((tmp_path / "out/1.0/index.md").read_text(), "html.parser").select_one(".sn-title")
    assert [(link.text, link["href"]) for link in title.select("a")] == [("Sending", "../symbols/?name=pkg.send")]
    assert [code.text for code in title.select("code")] == ["Sending", "os.read"]
    assert "`Sending` and `os.read`." in library.signote("export", "--format", "github", "--output", "-").out
