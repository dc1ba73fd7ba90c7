import pytest

from tests.support.building import HOST, build, builders, navigation, page
from tests.support.repository import Repo

SUMMARY = "* [Start](index.md)\n* [Guide](guide.md)\n"


def use(library, plugins, files):
    library.write(HOST | {"mkdocs.yml": f"site_name: Host\ntheme: {{name: material}}\nplugins: [{plugins}]\n"} | files)


@pytest.mark.parametrize(
    ("structure", "files"),
    [
        ("suffix", {"docs/index.fr.md": "# Début\n"}),
        ("folder", {"docs/en/index.md": "# Start\n", "docs/fr/index.md": "# Début\n"}),
    ],
)
def test_each_language_gets_the_pages_and_what_they_load(library, structure, files):
    languages = "[{locale: en, name: English, default: true}, {locale: fr, name: Français}]"
    use(library, f"search, i18n: {{docs_structure: {structure}, languages: {languages}}}", files)
    if structure == "folder":
        (library.root / "docs/index.md").unlink()
    build(library)
    for folder in ("", "fr/"):
        assert "changelog" in navigation(library, folder)[-1].lower()
        release = page(library, f"{folder}changelog/1.1.0")
        assert "Sending can time out." in release.text
        loaded = [tag.get("src") or tag["href"] for tag in release.select("article link, article script[src]")]
        assert loaded and all((library.root / f"site/{folder}changelog/1.1.0" / path).is_file() for path in loaded)


@builders
def test_the_projects_pages_keep_their_dates_and_authors(library, builder, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2020-01-02T12:00:00Z")
    use(library, "git-authors, git-revision-date-localized: {enable_parallel_processing: false}", {})
    repo = Repo.create(library.root)
    repo.commit()
    build(library, "--builder", builder)
    facts = page(library, "guide").select_one(".md-source-file").text
    assert "January 2, 2020" in facts and "someone" in facts
    assert "Sending can time out." in page(library, "changelog/1.1.0").text
    assert not repo.git("status", "--porcelain", "--untracked-files=no")


@pytest.mark.parametrize(
    ("builder", "plugin", "files"),
    [
        *(
            (builder, plugin, files)
            for builder in ("mkdocs", "zensical")
            for plugin, files in (
                ("literate-nav", {"docs/SUMMARY.md": SUMMARY + "\nSome words.\n"}),
                ("literate-nav", {"docs/SUMMARY.md": SUMMARY + "* [Changes](changelog/)\n"}),
                ("awesome-nav", {"docs/.nav.yml": "nav: [index.md, guide.md]"}),
                ("awesome-nav", {"docs/.nav.yml": "nav: [index.md, '*']"}),
            )
        ),
        ("mkdocs", "awesome-pages", {"docs/.pages": "nav: [index.md, guide.md]"}),
        ("mkdocs", "awesome-pages: {order_by: title}", {}),
    ],
)
def test_a_navigation_that_a_plugin_makes_has_the_overview_once_and_no_release(library, builder, plugin, files):
    use(library, plugin, files)
    build(library, "--builder", builder)
    links = [link["href"].strip("./") for link in page(library, "").select(".md-nav--primary a.md-nav__link")]
    assert sorted(links) == ["", "changelog", "guide"]
