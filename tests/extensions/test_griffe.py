"""The labels and the notes in a reference that mkdocstrings makes, under both builders."""

from urllib.parse import urljoin, urlsplit

from tests.support.building import build, builders, contents, mkdocs, page

SETTINGS = """site_name: Host
theme: {name: material}
plugins:
  - mkdocstrings:
      handlers: {python: {paths: [src], options: {extensions: [signote.griffe], show_root_heading: true}}}
"""
FILES = {"mkdocs.yml": SETTINGS, "docs/index.md": "# Home\n", "docs/guide.md": "# G\n", "docs/api/all.md": "::: pkg\n"}


def words(node):
    return " ".join(node.text.split())


@builders
def test_each_label_leads_to_its_note_and_each_note_to_the_reference(documented, builder):
    library = documented("md")
    library.write(FILES)
    build(library, "--builder", builder)
    reference = page(library, "api/all")
    labels = {
        (label.find_previous(class_="doc-heading")["id"], words(label)): urljoin("/api/all/", label.a["href"])
        for label in reference.select(".signote-labels small")
    }
    assert labels == {
        ("pkg.send", "Added in 1.1."): "/changelog/1.1/#timeout",
        ("pkg.send", "Parameter tries: Added in 1.1."): "/changelog/1.1/#pkg.send@1.1",
        ("pkg.close", "Deprecated in 1.1: use pkg.ping."): "/changelog/1.1/#pkg.close@1.1",
        ("pkg.ping", "Added in 1.1."): "/changelog/1.1/#ping",
        ("pkg.Pool", "Added in 1.1."): "/changelog/1.1/#pkg.Pool@1.1",
        ("pkg.Pool.size", "Added in 1.1."): "/changelog/1.1/#pkg.Pool@1.1",
    }
    assert all(page(library, link.path[1:]).find(id=link.fragment) for link in map(urlsplit, labels.values()))
    assert words(reference.select_one("tr:has(.signote-labels)")).startswith("timeout int How long to wait. Added in")
    assert not reference.find(id="pkg.bare")
    assert not [path for path, data in contents(library.root / "site").items() if b"Embargoed" in data]

    note = page(library, "changelog/1.1").select_one("#timeout").parent.select_one(".sn-prose:has(.markdown-alert)")
    assert {words(link): urljoin("/changelog/1.1/", link["href"]) for link in note.select("a")} == {
        "pkg.ping": "/api/all/#pkg.ping",
        "the pool": "/api/all/#pkg.Pool",
        "Pool": "/api/all/#pkg.Pool",
        "the guide": "/guide/",
    }
    assert words(note.select_one(".markdown-alert-warning")) == "Warning Careful It blocks."
    assert "os.nothing" in [code.text for code in note.select("code")] and ".. include:: pyproject.toml" in note.text


def test_without_the_pages_a_label_is_text_and_a_broken_setting_is_a_message(documented):
    library = documented("md")
    library.write(FILES)
    assert (done := mkdocs(library)).returncode == 0, done.stderr
    assert "Added in 1.1." in page(library, "api/all").text and not page(library, "api/all").select(".signote-labels a")
    library.configure("nonsense = 1")
    assert "nonsense" in (done := mkdocs(library)).stderr and "Traceback" not in done.stderr and done.returncode
