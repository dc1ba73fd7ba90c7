"""The notes and the labels in a real Sphinx build."""

import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from tests.support.building import contents
from tests.support.library import entry

FILES = {
    "docs/conf.py": 'import sys, warnings\nsys.path.insert(0, "src")\nwarnings.deprecated = lambda _: lambda it: it\n'
    'extensions = ["sphinx.ext.autodoc", "sphinx.ext.napoleon", "signote.sphinx"]\nnitpicky = True\n',
    "docs/index.rst": "Home\n====\n\n.. toctree::\n\n   changes\n   guide\n   api\n",
    "docs/guide.rst": "Guide\n=====\n",
    "docs/changes.rst": "Changes\n=======\n\n.. signote::\n",
    "docs/api.rst": "API\n===\n\n.. automodule:: pkg\n   :members:\n",
}


@pytest.fixture
def library(documented):
    library = documented("rst")
    library.write(FILES)
    return library


def sphinx(library, builder="html"):
    command = [sys.executable, "-B", "-m", "sphinx", "-W", "-b", builder, "docs", "out"]
    return subprocess.run(command, cwd=library.root, capture_output=True, text=True)


def built(library, name):
    return BeautifulSoup((library.root / f"out/{name}.html").read_text(), "html.parser").select_one("[role=main]")


def words(node):
    return " ".join(node.text.split())


def labels(library):
    return {
        (link.find_previous("dt", class_="sig")["id"], words(link.parent.parent)): link["href"]
        for link in built(library, "api").select(".versionmodified a")
    }


def test_notes_and_labels_lead_to_each_other_and_follow_an_edit(library):
    assert (done := sphinx(library)).returncode == 0, done.stderr
    assert labels(library) == {
        ("pkg.send", "timeout (int) \u2013 How long to wait. Added in 1.1."): "changes.html#release-1.1rc1-timeout",
        ("pkg.send", "Parameter tries: Added in 1.1."): "changes.html#release-1.1",
        ("pkg.close", "Deprecated in 1.1: use pkg.ping."): "changes.html#release-1.1",
        ("pkg.ping", "Added in 1.1."): "changes.html#release-1.1-ping",
        ("pkg.Pool", "Added in 1.1."): "changes.html#release-1.1",
        ("pkg.Pool.size", "Added in 1.1."): "changes.html#release-1.1",
    }
    changes = built(library, "changes")
    assert [title.contents[0] for title in changes.select("h2")] == ["1.1", "1.0"]
    note = changes.find(id="release-1.1rc1-timeout")
    assert {words(link): link["href"] for link in note.select("a")} == {
        "pkg.send": "api.html#pkg.send",
        "pkg.ping": "api.html#pkg.ping",
        "the pool": "api.html#pkg.Pool",
        "Pool": "api.html#pkg.Pool",
        "the guide": "guide.html",
    }
    assert list(map(words, note.select(".admonition"))) == ["Warning Careful It blocks.", "Migration Do nothing."]
    assert note.pre.text == "- send(data)\n+ send(data, timeout=None, tries=3)\n"
    assert ".. include:: pyproject.toml :issue:7 |release| <script>alert(1)</script>" in words(note)
    assert "hole.yaml" in done.stdout
    assert not [path for path, data in contents(library.root / "out").items() if b"Embargoed" in data]

    assert "0 added, 0 changed" in sphinx(library).stdout
    library.entries(slow=entry("behavior-changed pkg.old", type="fix", summary="Fresh from the editor."))
    assert sphinx(library).returncode == 0 and "Fresh from the editor." in built(library, "changes").text
    assert ("pkg.old", "Changed in the next release: behaviour changed.") in labels(library)


def test_every_kind_of_markdown_keeps_its_words_in_another_builder(library):
    blocks = ["# w0", "3. w1", "> w2", "w3 | b\n--|--\n1 | w4", "w5 | b\n--|--", "~~w6~~ *w7* **w8**[^a]", "[^a]: w9"]
    blocks += ["```python\nw10 $?\n```", "```nosuch\nw11\n```", "![w12](https://example.com/a.png)", "- [x] w13"]
    blocks += ["[w14](#ping) [w15](#none) [w16](no.md) :ref:`w17` :doc:`guide`", "---", "[](https://example.com)"]
    library.entries(all=entry(type="fix", details="\n\n".join(blocks).replace("\n", "\n  ")))
    assert (done := sphinx(library, "latex")).returncode == 0, done.stderr
    text = next((library.root / "out").glob("*.tex")).read_text()
    assert [number for number in range(18) if f"w{number}" not in text] == []


def test_a_false_note_is_an_error_and_is_not_published(library):
    library.entries(wrong=entry("added pkg.nothing", summary="Untrue."))
    done = sphinx(library)
    assert done.returncode == 1 and "wrong.yaml:5" in done.stderr and "Traceback" not in done.stderr
    assert "Untrue" not in built(library, "changes").text
