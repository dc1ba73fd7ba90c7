"""What is not ready to be seen reaches no file of the site."""

import pytest

from tests.support.building import build, builders, contents, mkdocs, two_releases
from tests.support.library import WITH_TIMEOUT, entry

HOLE = entry("added pkg.ping", type="security", summary="EMBARGOED: `pkg.send` runs code.", migration="EMBARGOED too.")


@pytest.fixture
def library(repo):
    library = two_releases(repo.root)
    repo.commit({".gitignore": "draft-*\n"})
    library.code(WITH_TIMEOUT + "def ping(): ...\n")
    library.entries(embargoed=HOLE, shown=entry(type="fix", summary="Out in the open."))
    for folder in ("unreleased", "1.1.0"):
        library.entries(folder, **{"draft-idea": entry(type="fix", summary="Embargoed, in its way.")})
    return library


def holding(folder, word):
    return [path for path, data in contents(folder).items() if word in data.lower()]


def assert_withheld(folder, said):
    assert holding(folder, b"embargoed") == holding(folder, b"draft-idea") == [] != holding(folder, b"in the open")
    assert "unreleased/embargoed.yaml: a security entry" in said and said.count("draft-idea.yaml: git ignores") == 2


@builders
def test_a_build_leaves_them_out_and_says_so(library, builder):
    assert_withheld(library.root / "site", build(library, "--builder", builder).err)


def test_so_do_the_pages_and_the_plugin(library):
    assert_withheld(library.root / "out", library.signote("pages", "out").err)
    library.write({"mkdocs.yml": "site_name: x\nplugins: [search, signote]\n", "docs/index.md": "# Home\n"})
    assert_withheld(library.root / "site", mkdocs(library).stderr)


def test_a_security_entry_is_published_with_its_release(library):
    (library.root / "changelog/unreleased/embargoed.yaml").unlink()
    library.release("1.2.0", embargoed=HOLE)
    library.signote("pages", "out")
    assert {"1.2.0/index.md", "feed.xml"} <= set(holding(library.root / "out", b"embargoed:"))
