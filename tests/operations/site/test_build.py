import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from urllib.error import URLError
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest

from tests.support.building import HOST, build, builders, mkdocs, navigation, page
from tests.support.library import WITH_TIMEOUT, Library, entry

EXTENSIONS = (
    "markdown_extensions: [attr_list, md_in_html, abbr, admonition, pymdownx.snippets, pymdownx.superfences, "
    "pymdownx.critic, pymdownx.emoji, pymdownx.smartsymbols, pymdownx.magiclink, {toc: {permalink: true}}]\n"
)
HOSTILE = '</code></div><script>alert(1)</script> "q" &amp; {{ 7*7 }} {++x++} {: onclick=alert(2)} [a][b]'


@builders
def test_a_project_without_documentation_gets_a_whole_site_and_nothing_else(library, builder):
    before = set(library.root.iterdir())
    build(library, "--builder", builder)
    assert set(library.root.iterdir()) - before == {library.root / "site"}
    assert "Sending can time out." in page(library, "1.1.0").text
    loaded = page(library, "").select("script[src], link[rel=stylesheet], link[rel=preconnect], img")
    assert loaded and not [tag for tag in loaded if "//" in tag.get("src", tag.get("href"))]


@builders
def test_the_pages_join_a_projects_documentation_and_leave_it_as_it_is(library, builder):
    library.write(HOST)
    build(library, "--builder", builder)
    assert navigation(library) == ["Start", "Guide", "Changelog"]
    assert page(library, "changelog/1.1.0").body["data-md-color-primary"] == "teal"
    assert "signote" not in str(page(library, "guide"))
    assert "https://example.com/docs/changelog/1.1.0/" in (library.root / "site/changelog/feed.xml").read_text()
    assert {path.name for path in (library.root / "docs").iterdir()} == {"index.md", "guide.md"}
    assert not list(library.root.glob("*signote*"))


@builders
def test_an_automatic_navigation_gains_only_the_overview(library, builder):
    library.write(HOST | {"mkdocs.yml": "site_name: Host\ntheme: {name: material}\n"})
    build(library, "--builder", builder)
    assert navigation(library) == ["Start", "Guide", "pkg changelog"]


@builders
@pytest.mark.parametrize("host", [{}, HOST | {"mkdocs.yml": "site_name: Host\ntheme: {name: material}\n" + EXTENSIONS}])
def test_text_stays_text_everywhere(tmp_path, builder, host):
    text = json.dumps(HOSTILE)
    settings = f"title = {text}\nnotice = {text}\ntypes = {{fix = {text}}}"
    library = Library.create(tmp_path, settings=settings)
    library.write(host)
    library.release("1.0.0", "def f(a=1): ...")
    note = f"""
type: fix
summary: {text}
area: {text}
authors: [{text}]
migration: {text}
details: |
  --8<-- "pyproject.toml"

  ```
  --8<-- "pyproject.toml"
  ```

  [a](no/such.md) [b](#nowhere) [c](LICENSE) [d](../guide/) [e](#odd) [f](/no/such.md) [g](such.md?plain=1)
api:
  - {{change: default-changed, symbol: pkg.f, parameter: a}}
  - {{change: deprecated, symbol: pkg.f, removal: '3'}}
"""
    library.release("1.1.0", f"def f(a={HOSTILE!r}): ...", settings=f"highlights: {text}\nyanked: {text}", odd=note)
    build(library, "--builder", builder)

    folder = "changelog/" if host else ""
    for file in (library.root / "site").rglob("*.*"):
        if file.suffix in (".html", ".json", ".xml") and file.name != "changes.json":
            # The guide's data names an area as plain text, which its script never takes for HTML.
            content = file.read_text().replace(text if file.name == "upgrade.json" else "\0", "")
            assert "<script>alert" not in content and "[project]" not in content, file
    release = page(library, f"{folder}1.1.0")
    assert not release.select("[onclick], ins")
    for selector in ("h1", "h2", ".sn-area", ".sn-new mark", ".sn-credits", "title"):
        assert HOSTILE in release.select_one(f"article {selector}" if selector != "title" else selector).text, selector
    feed = ElementTree.parse(library.root / "site" / folder / "feed.xml")
    assert feed.find("{*}title").text == f"{HOSTILE} releases"


@builders
def test_warnings_stop_the_build_and_keep_the_last_site(library, builder):
    library.write(HOST | {"docs/old.html": ""})
    build(library, "--builder", builder)
    (library.root / "docs/old.html").unlink()
    library.write({"docs/guide.md": "[gone](gone.md)"})
    result = library.signote("build", "--builder", builder)
    assert result.code == 2 and "gone.md" in result.err and "--no-strict" in result.err
    assert (library.root / "site/old.html").exists()
    build(library, "--builder", builder, "--no-strict")
    assert not (library.root / "site/old.html").exists()


@pytest.mark.parametrize("folder", [".", "..", "src", "changelog", "docs/out", "pyproject.toml"])
def test_a_folder_that_holds_something_else_is_not_erased(library, folder):
    library.write(HOST)
    before = set(library.root.rglob("*"))
    result = library.signote("build", "--site-dir", folder)
    assert result.code == 2 and "--site-dir" in result.err and set(library.root.rglob("*")) == before


@pytest.mark.parametrize(
    "text", ["site_name: [", "- a list", "site_name: x\ntheme: nothing", "site_name: x\nnav: 3", ""]
)
def test_a_broken_mkdocs_yml_gets_a_message(library, text):
    library.write(HOST | {"mkdocs.yml": text})
    result = library.signote("build")
    assert result.code == 2 and "fix:" in result.err


@pytest.mark.parametrize("needs", ["plugins: [absent]", "markdown_extensions: [absent]", "x: !!python/name:absent.f"])
def test_the_changelog_builds_alone_where_the_documentation_needs_what_is_not_installed(library, needs):
    library.write(HOST | {"mkdocs.yml": f"site_name: Host\n{needs}\n"})
    result = library.signote("build")
    assert result.code == 2 and "absent" in result.err and "--changelog-only" in result.err
    build(library, "--changelog-only")
    assert "Sending can time out." in page(library, "1.1.0").text and not (library.root / "site/guide").exists()


def test_a_disabled_plugin_is_off_for_plain_mkdocs_only(library):
    library.write(HOST | {"mkdocs.yml": "site_name: Host\nplugins:\n  - signote: {enabled: !ENV [NOT_SET, false]}\n"})
    assert mkdocs(library).returncode == 0 and not (library.root / "site/changelog").exists()
    build(library)
    assert "Sending can time out." in page(library, "changelog/1.1.0").text


def test_a_zensical_toml_keeps_its_documentation_and_gains_the_changelog(library):
    settings = """[project]
site_name = "Host"
site_dir = "public"
repo_url = "https://github.com/some/one"
nav = [{ Start = "index.md" }]
theme.features = ["content.action.edit"]
plugins.signote.dir = "releases"
"""
    library.write({"zensical.toml": settings, "docs/index.md": "# My own guide\n"})
    build(library)
    (library.root / "public").rename(library.root / "site")
    assert "My own guide" in page(library, "").text and navigation(library) == ["Start", "Changelog"]
    assert (
        page(library, "").select_one("a[rel=edit]")["href"] == "https://github.com/some/one/edit/master/docs/index.md"
    )
    assert "Sending can time out." in page(library, "releases/1.1.0").text
    result = library.signote("build", "--builder", "mkdocs")
    assert result.code == 2 and "zensical.toml: MkDocs cannot read" in result.err
    library.write({"zensical.toml": "[project]\nsite_name = \n"})
    result = library.signote("build")
    assert result.code == 2 and "zensical.toml" in result.err and "line 2" in result.err


def test_zensical_gets_the_python_names_in_mkdocs_yml(library):
    slugs = "markdown_extensions:\n  - toc:\n      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {}}\n"
    library.write(HOST | {"mkdocs.yml": HOST["mkdocs.yml"] + slugs, "docs/index.md": "# Start\n## Über Uns\n"})
    build(library, "--builder", "zensical")
    assert page(library, "").select_one("article h2")["id"] == "Über-Uns"


def test_a_page_of_the_projects_own_is_never_hidden(library):
    library.write(HOST | {"docs/changelog.md": "# Old notes\n"})
    result = library.signote("build")
    assert result.code == 2 and "docs/changelog.md" in result.err and "dir: releases" in result.err
    library.write({"mkdocs.yml": HOST["mkdocs.yml"] + "plugins: [signote: {dir: releases}]"})
    build(library)
    assert "Old notes" in page(library, "changelog").text and page(library, "releases/1.1.0")


@builders
def test_pages_that_were_written_earlier_give_way(library, builder):
    library.write(HOST)
    library.signote("pages", "docs/changelog")
    library.entries("1.1.0", later=entry(type="fix", summary="Written later."))
    build(library, "--builder", builder)
    assert "Written later." in page(library, "changelog/1.1.0").text


def test_the_search_finds_with_the_plugin_what_it_finds_in_written_pages(library):
    def index():
        found = json.loads((library.root / "site/search/search_index.json").read_text())["docs"]
        return {it["location"]: (it["title"].split(), it["text"].split()) for it in found}

    details = "A [link](https://example.com) and a note[^1].\n\n  ```python\n  a  =  1\n  ```\n\n  [^1]: **Read** on."
    library.entries("1.1.0", later=entry(type="fix", summary="Mends `pkg.send`.", details=details, authors="ann"))
    library.write(HOST)
    build(library)
    with_plugin = index()
    library.signote("pages", "docs/changelog")
    assert mkdocs(library).returncode == 0
    assert index() == with_plugin and "<code>timeout</code>" in str(with_plugin)


def test_each_of_several_projects_keeps_its_folder(tmp_path):
    library = Library.create(
        tmp_path, settings="[tool.signote.projects.pkg]\n[tool.signote.projects.other]\nsource = false"
    )
    library.write({"changelog/other/2.0/release.yaml": "complete: false", "changelog/other/2.0/a.yaml": entry()})
    build(library)
    assert [link["href"] for link in page(library, "").select("article h2 a")] == ["pkg/", "other/"]
    assert "Nothing has been released yet." in page(library, "").select_one(".sn-hero").text
    nav = "  - One: changelog/pkg/index.md\n  - Two: changelog/other/index.md\n"
    library.write(HOST | {"mkdocs.yml": HOST["mkdocs.yml"] + nav})
    build(library, "--project", "other", "--strict")
    assert navigation(library) == ["Start", "Guide", "Two"] and page(library, "changelog/other/2.0")


def test_plain_mkdocs_builds_with_the_plugin_in_any_theme_and_stops_on_errors(library):
    library.write(HOST | {"mkdocs.yml": "site_name: Host\nplugins: [signote]\n"})
    assert (done := mkdocs(library)).returncode == 0, done.stderr
    assert "Sending can time out." in page(library, "changelog/latest").text
    library.entries(wrong=entry("added pkg.nothing"))
    assert (done := mkdocs(library)).returncode == 1 and "wrong.yaml:5: error[unknown-symbol]" in done.stderr
    assert library.signote("build").code == 1


def test_a_port_that_is_taken_gets_advice(library):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = library.signote("serve", "--dev-addr", f"127.0.0.1:{taken.getsockname()[1]}")
    assert result.code == 2 and "--dev-addr" in result.err


def test_the_server_rebuilds_when_an_entry_or_the_code_changes_and_leaves_nothing_behind(library, tmp_path):
    (library.root / "src/pkg/__init__.py").rename(module := library.root / "src/pkg.py")
    shutil.rmtree(library.root / "src/pkg")
    library.entries(release="previous: 1.1.0\ncomplete: false")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def wait_for(text):
        for _ in range(600):
            assert server.poll() is None
            try:
                if text in urlopen(f"http://{address}/unreleased/").read().decode():
                    return
            except (URLError, ConnectionError):
                pass
            time.sleep(0.2)
        pytest.fail(f"the server never showed {text!r}")

    command = [sys.executable, "-m", "signote", "serve", "--dev-addr", address]
    (temporary := tmp_path / "temporary").mkdir()
    server = subprocess.Popen(command, cwd=library.root, env=os.environ | {"TMPDIR": str(temporary)})
    try:
        wait_for("nothing here yet")
        library.entries(fresh=entry(type="fix", summary="Fresh from the editor."))
        wait_for("Fresh from the editor.")
        module.write_text(f"{WITH_TIMEOUT}\ndef just_typed(): ...")
        wait_for("just_typed")
        assert list(temporary.iterdir())
    finally:
        server.send_signal(signal.SIGTERM)
        server.wait()
    assert not list(temporary.iterdir())


def test_zensical_finds_the_files_around_the_documentation(library):
    settings = '[project]\nsite_name = "Host"\n[project.plugins.include-markdown]\n'
    library.write(
        {"zensical.toml": settings, "README.md": "Read.", "docs/index.md": '{% include-markdown "../README.md" %}'}
    )
    build(library)
    assert "Read." in page(library, "").text and (library.root / "README.md").exists()


def test_documentation_in_the_projects_root_takes_in_neither_an_old_site_nor_the_entries(library):
    library.write({"zensical.toml": '[project]\nsite_name = "Host"\ndocs_dir = "."\n', "index.md": "# Mine\n"})
    library.entries(hole=entry(type="security"))
    for options in (("--site-dir", "public"), ()):
        build(library, *options)
    assert "Mine" in page(library, "").text and "Sending can time out." in page(library, "changelog/1.1.0").text
    assert not [*library.root.glob("site/public"), *library.root.glob("site/**/*.yaml")]


def test_a_properdocs_yml_is_read_as_mkdocs_reads_its_own(library):
    library.write({"properdocs.yml": HOST["mkdocs.yml"], "docs/index.md": "# Start\n", "docs/guide.md": "# Guide\n"})
    build(library)
    assert navigation(library) == ["Start", "Guide", "Changelog"]
