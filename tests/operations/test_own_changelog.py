import json
import re

import pytest
from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.operations.own_changelog import find_own_changelog
from tests.support.files import write_tree
from tests.support.maintainer import PYPROJECT, change, fix, read, release, start, succeed

LATEST = Version("1.0.0")
# The file, what stays above the markers, what stays below them, and the next release.
CHANGELOGS = [
    (
        "CHANGELOG.md",
        "# Changelog\n\n## [Unreleased]\n\n- Soon.\n\n",
        "## [1.0.0] - 2024-01-02\n\n### Added\n\n- Old.\n",
        "## [1.0.1] - 2026-01-31\n\n### Fixed\n\n- No `leak`.",
    ),
    (
        "docs/History.md",
        "# History\n\n## Python 3.8 support\n\n<!-- towncrier release notes start -->\n\n",
        '<a id="old"></a>\n### v1.0.0 (2nd January, 2024)\n\n#### Features\n\n* Old.\n',
        "### v1.0.1 (31st January, 2026)\n\n#### Bug Fixes\n\n* No `leak`.",
    ),
    (
        "CHANGES.rst",
        "Version 1.1.0\n-------------\n\nUnreleased\n\n",
        ".. _v1:\n\nVersion 1.0.0\n-------------\n\nReleased 2024-01-02\n\n-   Old.\n",
        "Version 1.0.1\n-------------\n\nReleased 2026-01-31\n\nFixed\n~~~~~\n\n- No ``leak``.",
    ),
    (
        "NEWS.txt",
        "====\nNews\n====\n\n",
        "pkg 1.0.0 (25.01.2024)\n======================\n\nFixes\n^^^^^\n\n+ Old.\n",
        "pkg 1.0.1 (31.01.2026)\n======================\n\nBug Fixes\n^^^^^^^^^\n\n+ No ``leak``.",
    ),
    (
        "changes.md",
        "",
        "## [1.0.0](https://example.com/v0.9...v1.0.0) (Jan 2, 2024) The Big One\n\n- Old.\n\n## 0.9 Small\n",
        "## [1.0.1](https://example.com/v1.0.0...v1.0.1) (Jan 31, 2026)\n\n### Fixed\n\n- No `leak`.",
    ),
    ("NEWS", "", "1.0.0:\n\n * Old.\n", "1.0.1:\n\n**Fixed**\n\n* No `leak`."),
    ("CHANGELOG.md", "# Changelog\n\n", "", "## [1.0.1] - 2026-01-31\n\n### Fixed\n\n- No `leak`."),
]


def find(root, latest):
    return find_own_changelog(Project("pkg", root, "pkg", "pkg", "pkg", ""), latest)


@pytest.mark.parametrize(("file", "above", "below", "expected"), CHANGELOGS)
def test_later_releases_continue_the_file_in_its_style(repo, file, above, below, expected):
    start(repo, "export = false\n").write({file: above + below})
    own = find(repo.root, LATEST)
    assert (own.file, read(repo, file)) == (file, above + below)
    own.add_markers()
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in own.settings.items())
    repo.write({"pyproject.toml": PYPROJECT + settings})
    assert succeed(repo, "export", "--check") == f"{file} is up to date.\n"

    change(repo, leak=fix("No `leak`."))
    release(repo, "1.0.1")
    text = read(repo, file)
    assert text.startswith(above) and text.endswith(below)
    assert re.sub(r"(?m)^.*signote:.*$", "", text[len(above) : len(text) - len(below)]).strip() == expected
    succeed(repo, "export", "--check")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be"])
def test_the_markers_go_in_once_and_change_no_other_byte(tmp_path, encoding):
    above, below = "\ufeff# Café\r\n\n", "## 1.0.0\n\r\nOld.  "
    (tmp_path / "CHANGES.md").write_bytes((above + below).encode(encoding))
    for _ in range(2):
        find(tmp_path, LATEST).add_markers()
    markers = "<!-- signote:start -->\r\n\r\n<!-- signote:end -->\r\n\r\n"
    assert (tmp_path / "CHANGES.md").read_bytes() == (above + markers + below).encode(encoding)


def test_a_file_with_releases_goes_before_one_that_points_to_it(tmp_path):
    write_tree(tmp_path, {"CHANGELOG.md": "See the docs.\n", "docs/release-notes.md": "## 0.3\n\n## 0.2\n"})
    own = find(tmp_path, None)
    assert (own.file, own.settings["export-after"]) == ("docs/release-notes.md", "0.3")


def test_a_guide_to_releasing_is_no_changelog(tmp_path):
    write_tree(tmp_path, {"RELEASE.md": "# How to release\n", "changelog/unreleased/a.yaml": "", "history.py": ""})
    assert find(tmp_path, LATEST) is None


def test_a_file_that_the_export_could_not_read_is_refused_at_once(tmp_path):
    (tmp_path / "NEWS.md").write_bytes(b"## 1.0.0\n\nCaf\xe9\n")
    with pytest.raises(SignoteError, match=r"NEWS\.md:3"):
        find(tmp_path, LATEST)
