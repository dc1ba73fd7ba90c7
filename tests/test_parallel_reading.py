import os
import subprocess
import sys

import pytest

from signote._internal.api.extract import listing
from signote._internal.python.outline import store, workers
from tests.support.files import write_tree

MODULES = {
    f"pkg/_m{n}.py": f"from ._base import Base\nclass C{n}(Base):\n    def f(self, a={n}): ...\n" for n in range(30)
}
PACKAGE = MODULES | {
    "pkg/_base.py": "class Base:\n    def close(self): ...\n",
    "pkg/__init__.py": "".join(f"from ._m{n} import C{n}\n" for n in range(30)),
}


@pytest.fixture
def submitted(monkeypatch):
    """Makes any package count as large, and lists the files that are handed to workers."""
    files = []

    class Workers(workers.ProcessPoolExecutor):
        def submit(self, function, code, module, file):
            files.append(file)
            return super().submit(function, code, module, file)

    monkeypatch.setattr(store, "SERIAL_BYTES", 0)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", Workers)
    monkeypatch.setattr(workers.threading, "active_count", lambda: 1)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _process: {0, 1}, raising=False)
    return files


def read(signote):
    result = signote("api", ".", "--package", "pkg", "--format", "json")
    assert result.code == 0, result.err
    return result.out


def test_the_api_is_the_same_cold_warm_and_in_parallel(signote, tmp_path, request):
    write_tree(tmp_path, PACKAGE)
    cold, warm = read(signote), read(signote)
    signote("cache", "clear")
    submitted = request.getfixturevalue("submitted")
    assert cold == warm == read(signote)
    assert "pkg.C29.close" in cold and len(submitted) == len(MODULES)


def test_a_damaged_cache_only_costs_time(signote, tmp_path, empty_cache):
    write_tree(tmp_path, PACKAGE)
    cold = read(signote)
    stored = list(empty_cache.glob("*/outlines/*"))
    for file in stored:
        file.write_bytes(file.read_bytes()[:-3])
    assert stored and read(signote) == cold


def test_a_syntax_error_met_by_a_worker_is_reported_with_its_line(signote, tmp_path, submitted):
    write_tree(tmp_path, PACKAGE | {"pkg/_m20.py": "\nclass C20(:\n"})
    result = signote("api", ".", "--package", "pkg")
    assert result.code == 2 and "pkg/_m20.py:2" in result.err
    assert any(file.endswith("_m20.py") for file in submitted)


def test_a_private_module_that_no_public_name_leads_to_is_not_read(signote, tmp_path, submitted):
    write_tree(tmp_path, PACKAGE | {"pkg/_unused.py": "def broken(:\n"})
    assert "pkg.C0" in read(signote)


@pytest.fixture
def versions(repo, monkeypatch):
    """Two commits, and a second core to read one of them on."""
    repo.commit(PACKAGE)
    repo.commit({"pkg/_base.py": "class Base:\n    def close(self, wait): ...\n"})
    monkeypatch.setattr(workers.threading, "active_count", lambda: 1)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _process: {0, 1}, raising=False)
    return lambda: repo.signote("diff", "HEAD~", "HEAD", "--package", "pkg")


def test_the_second_of_two_versions_is_read_in_another_process(versions, monkeypatch):
    read_here, list_api = [], listing.list_api

    def spy(root, *arguments):
        read_here.append(root.finder.source.label)
        return list_api(root, *arguments)

    monkeypatch.setattr(listing, "list_api", spy)
    assert "wait" in versions().out and read_here == ["HEAD~"]


def test_what_the_other_process_cannot_hand_over_is_read_here(versions, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SIGNOTE_CACHE_DIR", str(tmp_path / "file"))
    assert "wait" in versions().out


def test_a_syntax_error_in_the_second_version_is_reported_once(versions, repo):
    repo.commit({"pkg/_m20.py": "\nclass C20(:\n"})
    result = versions()
    assert (result.code, result.err.count("HEAD:pkg/_m20.py:2")) == (2, 1)


def test_the_other_process_does_not_wait_for_a_parent_that_was_killed():
    program = """
import os
from signote._internal.python.outline import workers
os.sched_getaffinity = lambda _process: {0, 1}
with workers.beside(lambda: "more than a pipe holds" * 100_000):
    os._exit(9)
"""
    # The output ends only when the last process that shares it has ended.
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60).returncode == 9
