import html
import re

import pytest

from tests.support.building import HOST, build, builders, contents

TO_A_FOLDER = re.compile(r'(?:href|value)=\\?"((?:\.|https://example\.com/docs/changelog)[^"?#]*/)(?:[?#]|\\?")')


def links_to_folders(folder):
    texts = (html.unescape(data.decode()) for data in contents(folder).values())
    return {link for text in texts for link in TO_A_FOLDER.findall(text)}


@builders
@pytest.mark.parametrize("setting", ["use_directory_urls: false", "plugins: [offline]"])
def test_no_page_datum_or_feed_links_to_a_folder(library, builder, setting):
    library.write(HOST | {"mkdocs.yml": HOST["mkdocs.yml"] + setting})
    build(library, "--builder", builder)
    assert not links_to_folders(library.root / "site/changelog")
    assert "1.1.0/index.html" in (library.root / "site/changelog/feed.xml").read_text()


@pytest.mark.parametrize(
    ("files", "flags", "has_folders"),
    [
        ({}, [], True),
        ({}, ["--no-directory-urls"], False),
        ({"mkdocs.yml": "use_directory_urls: false"}, [], False),
        ({"mkdocs.yml": "use_directory_urls: false"}, ["--directory-urls"], True),
        ({"mkdocs.yml": "plugins: [offline]\nx: !!python/object/apply:os.mkdir [ran]"}, [], False),
        ({"mkdocs.yml": "plugins: [offline: {enabled: !ENV [NOT_SET, false]}]"}, [], True),
        ({"mkdocs.yml": "plugins: ["}, [], True),
        ({"zensical.toml": "[project.plugins.offline]"}, [], False),
    ],
)
def test_written_pages_follow_the_projects_settings_and_run_none_of_them(library, files, flags, has_folders):
    library.write(files)
    assert library.signote("pages", "out", *flags).code == 0
    assert bool(links_to_folders(library.root / "out")) == has_folders
    assert not (library.root / "ran").exists()
