import shutil

import pytest

from signote._internal.config.load import load_project
from signote._internal.history.model import load_history
from signote._internal.operations.snapshot import record
from tests.support.files import write_tree
from tests.support.repository import Repo

PYPROJECT = '[project]\nname = "pkg"\n[tool.signote]\nsnapshots = "delta"\n'
VERSIONS = ("1.0.0", "1.1.0", "1.2.0")


@pytest.fixture
def widened(repo):
    """Three releases, made while `pkg.extra` was excluded. It no longer is, and it grew in each."""
    repo.write({"pyproject.toml": PYPROJECT + 'exclude = "pkg.extra"\n', "pkg/__init__.py": "def send(): ...\n"})
    for count, version in enumerate(VERSIONS, 1):
        repo.commit({"pkg/extra.py": "".join(f"def f{number}(): ...\n" for number in range(count))})
        assert repo.signote("release", version).code == 0
        repo.commit()
    repo.commit({"pyproject.toml": PYPROJECT})
    return repo


def findings(repo):
    return [(f["rule"], f["severity"]) for f in repo.signote("check", "--format", "json").json["findings"]]


def test_what_a_refresh_newly_finds_is_a_note(widened):
    assert widened.signote("snapshot", "--refresh").code == 0
    assert findings(widened) == [("undocumented-change", "note")] * 2
    assert "base: 1.1.0" in (widened.root / "changelog/1.2.0/api.txt").read_text()


def test_a_second_refresh_changes_nothing(widened):
    widened.signote("snapshot", "--refresh")
    widened.commit()
    assert "3 releases are up to date" in widened.signote("snapshot", "--refresh").out
    assert widened.git("status", "--porcelain") == ""


def test_an_error_that_was_there_before_stays_one(widened):
    widened.write({"changelog/1.1.0/x.yaml": "type: feature\nsummary: New.\napi: {change: added, symbol: pkg.send}\n"})
    widened.signote("snapshot", "--refresh")
    assert ("false-claim", "error") in findings(widened)


def test_refreshing_one_release_rewrites_the_deltas_that_depend_on_it(widened):
    widened.signote("snapshot", "--refresh", "1.0.0")
    history = load_history(load_project(widened.root))
    assert [bool(history.find(version).new.get("pkg.extra")) for version in VERSIONS] == [True, False, False]
    assert widened.signote("check").code == 0


@pytest.mark.parametrize("writes", [1, 3, 4, 5])
def test_a_refresh_that_is_cut_short_leaves_a_changelog_that_checks(widened, monkeypatch, writes):
    allowed, write = iter(range(writes)), record.write_file

    def write_or_stop(*arguments):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        write(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(record, "write_file", write_or_stop)
        assert widened.signote("snapshot", "--refresh").code == 130
    assert widened.signote("check").code == 0
    widened.signote("snapshot", "--refresh")
    assert findings(widened) == [("undocumented-change", "note")] * 2


def test_the_tag_stands_in_for_an_origin_that_a_squash_has_taken_away(repo):
    settings = PYPROJECT + 'version-files = ["pkg/__init__.py"]\n'
    repo.commit({"pyproject.toml": settings, "pkg/__init__.py": "__version__ = '0.1'\n"})
    repo.signote("release", "1.0.0")
    shutil.rmtree(repo.root / ".git")
    Repo.create(repo.root).commit()
    result = repo.signote("snapshot", "--refresh")
    assert (result.code, "no tag v1.0.0" in result.err) == (2, True)
    repo.git("tag", "v1.0.0")
    assert "Refreshed 1.0.0" in repo.signote("snapshot", "--refresh").out


def test_a_published_release_is_read_again_from_the_index(signote, index, tmp_path):
    index.publish("pkg", "1.0", {"pkg/__init__.py": "", "pkg/extra.py": "def f(): ...\n"})
    write_tree(tmp_path, {"pyproject.toml": PYPROJECT + 'source = false\nexclude = "pkg.extra"\n'})
    signote("snapshot")
    signote("cache", "clear")
    write_tree(tmp_path, {"pyproject.toml": PYPROJECT + "source = false\n"})
    signote("snapshot", "--refresh")
    assert "pkg.extra.f" in (tmp_path / "changelog/1.0/api.txt").read_text()
