"""What a build does to the folder that the site goes in."""

import errno
import itertools
import os
import shutil
import subprocess
import sys

import pytest

from signote._internal.operations.site import folder as site_folder
from signote._internal.operations.site.build import BUILDERS
from signote._internal.operations.site.folder import MANIFEST
from tests.support.building import HOST, build, builders, contents, page
from tests.support.files import write_tree

OLD = {"index.html": b"old", "a/index.html": b"old", "gone/index.html": b"old", "turns": b"a file"}
NEW = {"index.html": b"new", "a/index.html": b"new", "fresh/index.html": b"new", "turns/index.html": b"a folder"}
BY_HAND = {"CNAME": b"example.com", ".git/HEAD": b"ref: refs/heads/gh-pages", "a/talk.pdf": b"%PDF"}


@pytest.fixture
def publish(library, monkeypatch):
    """Runs `signote build` with a builder that writes just these files, for tests that build many times."""

    def run(files, *arguments):
        monkeypatch.setitem(BUILDERS, "mkdocs", lambda _histories, _settings, draft, _strict: write_tree(draft, files))
        return library.signote("build", *arguments)

    return run


@pytest.fixture
def site(library):
    return library.root / "site"


def shown(folder):
    return {path: data for path, data in contents(folder).items() if path != MANIFEST}


def fail(number):
    def raise_error(*_arguments, **_keywords):
        raise OSError(number, os.strerror(number))

    return raise_error


@pytest.mark.parametrize(
    "files",
    [
        {"sitemap.xml": "<urlset/>", "pricing.html": "By hand."},
        {"sitemap.xml": "<urlset/>", "sitemap.xml.gz": "", "index.html": "By hand."},
        {"sitemap.xml": "", "v1/index.html": '<meta name="generator" content="mkdocs-1.6.1">'},
    ],
)
def test_a_site_that_was_written_by_hand_is_refused(library, site, files):
    write_tree(site, files)
    before = contents(library.root)
    result = library.signote("build")
    assert result.code == 2 and "--site-dir" in result.err and contents(library.root) == before


@builders
def test_a_site_that_the_builder_made_is_replaced_except_for_what_was_added_to_it(library, site, builder):
    library.write(HOST | {"docs/old.md": "# Old\n"})
    subprocess.run([sys.executable, "-m", builder, "build"], cwd=library.root, check=True, capture_output=True)
    (library.root / "docs/old.md").unlink()
    copy = {"v1/sitemap.xml": b"", "v1/index.html": (site / "index.html").read_bytes()}
    added = copy | {"CNAME": b"example.com", "pricing.html": b"By hand.", "assets/javascripts/mine.js": b"1"}
    write_tree(site, added)
    result = build(library, "--builder", "zensical" if builder == "mkdocs" else "mkdocs")
    assert added.items() <= contents(site).items() and not (site / "old").exists()
    assert result.out.endswith("written: assets/javascripts/mine.js, pricing.html, v1/index.html, v1/sitemap.xml\n")


@pytest.mark.parametrize("can_exchange", [True, False])
def test_the_folder_stays_the_same_one_and_keeps_what_was_added(publish, site, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(site_folder, "_exchange", fail(errno.EBUSY))
    write_tree(site, {"CNAME": "example.com"})
    (site / ".git/refs").mkdir(parents=True)
    assert publish(OLD).code == 0
    write_tree(site, BY_HAND)
    before = site.stat().st_ino
    assert publish(NEW).code == 0
    assert shown(site) == NEW | BY_HAND and (site / ".git/refs").is_dir() and not (site / "gone").exists()
    assert site.stat().st_ino == before


def test_a_build_works_inside_the_folder_if_it_may_not_write_beside_it(publish, site, monkeypatch):
    publish(OLD)
    before = site.parent.stat().st_mtime_ns
    monkeypatch.setattr(os, "access", lambda path, _mode: path != site.parent)
    assert publish(NEW).code == 0
    assert shown(site) == NEW and site.parent.stat().st_mtime_ns == before


def test_links_to_the_folder_and_out_of_it_stay_links(publish, site, tmp_path):
    write_tree(tmp_path / "media", {"index.html": "old"})
    site.symlink_to(tmp_path / "served")
    assert publish(OLD).code == 0
    shutil.rmtree(site / "gone")
    (site / "gone").symlink_to(tmp_path / "media")
    assert publish(NEW).code == 0
    assert site.is_symlink() and (site / "gone").is_symlink() and shown(tmp_path / "served") == NEW
    assert publish(OLD).code == 2
    assert contents(tmp_path / "media") == {"index.html": b"old"}


@pytest.mark.parametrize("path", ["index.html", "fresh/index.html", "fresh"])
def test_a_file_that_was_edited_or_added_is_never_overwritten(publish, site, path):
    publish(OLD)
    write_tree(site, {path: "By hand."})
    before = contents(site)
    result = publish(NEW)
    assert result.code == 2 and f"site/{path}: " in result.err and contents(site) == before


@pytest.mark.parametrize("step", ["os.link", "pathlib.Path.write_bytes"])
def test_a_full_disk_leaves_the_old_site(publish, library, site, monkeypatch, step):
    publish(OLD)
    write_tree(site, BY_HAND)
    before = contents(library.root)
    monkeypatch.setattr(step, fail(errno.ENOSPC))
    result = publish(NEW)
    assert result.code == 2 and "free space" in result.err and contents(library.root) == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux exchanges folders")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_kill_at_any_step_loses_nothing_and_does_not_block_the_next_build(
    publish, site, monkeypatch, tmp_path, can_exchange
):
    def is_killed_at(last):
        steps = itertools.count()

        def kill(event, arguments):
            if event in ("os.rename", "os.remove", "os.link") and "site" in str(arguments[0]) and next(steps) == last:
                os._exit(9)

        if (child := os.fork()) == 0:
            try:
                sys.addaudithook(kill)
                publish(NEW)
            finally:
                os._exit(0)
        return os.waitpid(child, 0)[1] != 0

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))  # A killed build cannot remove its settings.
    if not can_exchange:
        monkeypatch.setattr(site_folder, "_exchange", fail(errno.EBUSY))
    publish(OLD)
    write_tree(site, BY_HAND)
    before = contents(site.parent)
    for step in itertools.takewhile(is_killed_at, itertools.count()):
        assert not can_exchange or shown(site) in (OLD | BY_HAND, NEW | BY_HAND), step
        assert publish(OLD).code == 0 and contents(site.parent) == before, step
    assert step > 10 and shown(site) == NEW | BY_HAND


@builders
def test_two_builds_at_once_take_turns(library, builder):
    library.write(HOST)
    command = [sys.executable, "-m", "signote", "build", "--builder", builder]
    builds = [subprocess.Popen(command, cwd=library.root) for _ in range(2)]
    assert [one.wait() for one in builds] == [0, 0]
    assert "Sending can time out." in page(library, "changelog/1.1.0").text and not list(library.root.glob("*signote*"))
