"""git as people have it set up, and the files that it ignores."""

import os

import pytest

from tests.support.maintainer import CODE, PYPROJECT, change, fix, read, release, start, succeed
from tests.support.repository import Repo

INIT = "src/pkg/__init__.py"
TIDIED = CODE + "_tidied = True\n"


def touch(repo, file):
    os.utime(repo.root / file, (1e9, 1e9))


@pytest.mark.parametrize("ignored", ["local.py", "local/__init__.py", "fresh/local.py"])
def test_nothing_of_an_ignored_file_is_listed_or_recorded(repo, ignored):
    start(repo)
    repo.write({".gitignore": "local*\n", f"src/pkg/{ignored}": "PASSWORD = 'hunter2'\n"})
    module = "fresh.local" if ignored.startswith("fresh") else "local"
    repo.write({"src/pkg/fresh/__init__.py": "", INIT: CODE + f"from .{module} import *\n"})
    for source in (".", "src", "src/pkg"):
        assert "PASSWORD" not in succeed(repo, "api", source)
    succeed(repo, "new", "--summary", "Fresh.")
    repo.commit()
    release(repo, "1.1.0")
    assert "pkg.fresh" in read(repo, "changelog/1.1.0/api.txt")
    assert "PASSWORD" not in read(repo, "changelog/1.1.0/api.txt")


def test_an_ignored_file_is_read_neither_in_a_submodule_nor_through_a_link(repo):
    vendor = Repo.create(repo.root.with_name("vendor"))
    vendor.commit({".gitignore": "local.py\n", "__init__.py": "def parse(): ...\n"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", vendor.root, "src/pkg/vendor")
    repo.commit({INIT: CODE, ".gitignore": "/secret/\n"})
    repo.write({"src/pkg/vendor/local.py": "PASSWORD = 1\n", "secret/__init__.py": "PASSWORD = 2\n"})
    (repo.root / "src/pkg/folder").symlink_to("../../secret")
    (repo.root / "src/pkg/file.py").symlink_to("../../secret/__init__.py")
    listing = succeed(repo, "api", ".")
    assert "parse()" in listing and "PASSWORD" not in listing


@pytest.mark.parametrize("variable", [("PATH", ""), ("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")])
def test_the_same_files_are_ignored_where_git_is_missing_or_refuses(repo, monkeypatch, variable):
    vendor = Repo.create(repo.root.with_name("vendor"))
    vendor.commit({".gitignore": "own.py\n", "__init__.py": "", "local.py": "def parse(): ...\n"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", vendor.root, "src/pkg/vendor")
    repo.commit({"pyproject.toml": PYPROJECT, INIT: CODE, "src/pkg/local/tracked.py": "def kept(): ...\n"})
    repo.write({".gitignore": "local*\nbuild/\n", ".git/info/exclude": "mine.py\n", "build/lib/pkg.py": CODE})
    secrets = ("local_settings.py", "local/more.py", "locals/__init__.py", "mine.py", "vendor/own.py")
    repo.write({f"src/pkg/{file}": "PASSWORD = 1\n" for file in secrets})
    with_git = [succeed(repo, "api", source) for source in (".", "src/pkg", "build/lib")]
    assert "PASSWORD" not in with_git[0] and "kept()" in with_git[0] and "parse()" in with_git[0]
    monkeypatch.setenv(*variable)
    assert [succeed(repo, "api", source) for source in (".", "src/pkg", "build/lib")] == with_git
    repo.write({".git/index": "damaged"})
    result = repo.signote("api", ".")
    assert (result.code, "install git" in result.err or "safe.directory" in result.err) == (2, True)


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_that_git_is_told_to_overlook_is_not_released(repo, flag):
    repo.commit({"pyproject.toml": PYPROJECT, INIT: "PASSWORD = None\n"})
    repo.git("update-index", flag, INIT)
    assert repo.signote("release", "1.0.0", "--dry-run").err == ""
    repo.write({INIT: "PASSWORD = 'hunter2'\n"})
    result = repo.signote("release", "1.0.0")
    assert (result.code, f"overlook: {INIT}" in result.err) == (2, True)


def test_an_edit_that_only_a_filter_can_see_is_not_released(repo):
    repo.git("config", "filter.secret.clean", "tr a-z b-za")
    repo.commit(
        {"pyproject.toml": PYPROJECT, INIT: CODE, ".gitattributes": "*.bin filter=secret", "src/pkg/a.bin": "a"}
    )
    assert repo.signote("release", "1.0.0", "--dry-run").err == ""
    repo.write({"src/pkg/a.bin": "c"})
    touch(repo, "src/pkg/a.bin")
    result = repo.signote("release", "1.0.0")
    assert (result.code, "filter can see: src/pkg/a.bin" in result.err) == (2, True)


def test_a_package_that_git_ignores_as_a_whole_is_read(repo):
    repo.commit({".gitignore": "build\n", "build/lib/pkg/__init__.py": CODE})
    assert "send(data" in succeed(repo, "api", "build/lib")


def test_lint_leaves_the_index_alone_and_takes_no_touched_file_for_edited(repo):
    repo.commit({"src/pkg/data.txt": "text\n"})
    start(repo)
    touch(repo, "src/pkg/data.txt")
    before = (repo.root / ".git/index").read_bytes()
    assert "No file differs" in succeed(repo, "lint")
    assert (repo.root / ".git/index").read_bytes() == before


def test_line_ends_that_git_converts_are_no_edit_and_leave_the_origin_as_committed(repo):
    repo.commit({".gitattributes": "* text=auto\n", "src/pkg/data.txt": "text\n"})
    start(repo)
    change(repo, TIDIED, tidy=fix("Tidier."))
    for file in (INIT, "src/pkg/data.txt"):
        (repo.root / file).write_bytes(read(repo, file).replace("\n", "\r\n").encode())
    release(repo, "1.0.1")
    assert repo.git("rev-parse", "HEAD:src/pkg").strip() in read(repo, "changelog/1.0.1/api.txt")


def test_an_exempt_author_is_recognised_where_the_log_shows_signatures(repo):
    start(repo, 'exempt = { authors = ["*"] }')
    repo.git("switch", "-qc", "topic")
    change(repo, TIDIED)
    signature = "\ngpgsig -----BEGIN SSH SIGNATURE-----\n AAAA\n -----END SSH SIGNATURE-----\n\n"
    (repo.root.parent / "signed").write_text(repo.git("cat-file", "commit", "HEAD").replace("\n\n", signature, 1))
    repo.git("reset", "-q", repo.git("hash-object", "-w", "-t", "commit", "../signed").strip())
    repo.git("config", "log.showSignature", "true")
    succeed(repo, "lint")


def test_a_pull_request_is_found_however_the_log_shows_merges(repo):
    start(repo)
    repo.git("switch", "-qc", "topic")
    change(repo, tidy=fix("Tidier."))
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge pull request #77 from dev/topic", "topic")
    repo.git("config", "log.diffMerges", "dense-combined")
    release(repo, "1.0.1")
    assert "77" in read(repo, "changelog/1.0.1/tidy.yaml")


def test_a_sparse_checkout_is_refused_under_literal_pathspecs(repo, monkeypatch):
    repo.commit({"src/pkg/audio/__init__.py": "def mix(): ...\n"})
    start(repo)
    repo.git("sparse-checkout", "set", "--no-cone", "/*", "!/src/pkg/audio/")
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    assert "sparse" in repo.signote("check").err


def test_a_blobless_clone_gets_its_modules_in_one_fetch(repo, monkeypatch):
    for body in ("...", "return 1"):
        repo.commit({INIT: ""} | {f"src/pkg/m{n}.py": f"def f{n}(): {body}\n" for n in range(10)})
    repo.git("config", "uploadpack.allowFilter", "true")
    monkeypatch.delenv("GIT_NO_LAZY_FETCH", raising=False)
    repo.git("clone", "-q", "--filter=blob:none", repo.root.as_uri(), "../partial")
    monkeypatch.setenv("GIT_TRACE", str(trace := repo.root.with_name("trace")))
    assert "f9()" in succeed(Repo(repo.root.with_name("partial")), "api", "HEAD^")
    assert trace.read_text().count("built-in: git upload-pack") == 1
