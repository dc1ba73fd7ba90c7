import shutil
import zipfile
from dataclasses import replace

import pytest

from signote._internal.api.snapshot import format_snapshot, parse_snapshot
from signote._internal.api.symbol import Symbol
from signote._internal.python.parameters import Parameter
from tests.support.maintainer import (
    CODE,
    PYPROJECT,
    TIMEOUT,
    WITH_TIMEOUT,
    change,
    fix,
    names_in,
    on_disk,
    read,
    release,
    start,
    succeed,
)

WITHOUT_CLOSE = CODE.replace("def close(): ...\n", "")
CLOSE_REMOVED = "type: breaking\nsummary: No more `close`.\napi: [{change: removed, symbol: pkg.close}]\n"


@pytest.fixture
def library(repo):
    return start(repo)


def refused(repo, *arguments):
    before = on_disk(repo)
    result = repo.signote("release", *arguments)
    assert on_disk(repo) == before
    return result


def test_the_first_release_records_the_baseline_even_without_entries(library):
    assert library.git("ls-files", "changelog", "RELEASE.md").split() == [
        "RELEASE.md",
        "changelog/1.0.0/api.txt",
        "changelog/1.0.0/release.yaml",
        "changelog/unreleased/release.yaml",
    ]
    assert "pkg.send function(data, retries=3)" in read(library, "changelog/1.0.0/api.txt")
    assert read(library, "changelog/unreleased/release.yaml") == "format: 1\nprevious: 1.0.0\n"


def test_a_release_moves_entries_byte_for_byte_and_leaves_the_rest_alone(library):
    saved = ("\ufeff# A comment.\n" + TIMEOUT).replace("\n", "\r\n").encode()
    library.write({"changelog/unreleased/Time Out.yml": saved, "changelog/unreleased/README.md": "Entries go here."})
    change(library, WITH_TIMEOUT)
    succeed(library, "release", "v1.1.0", "--date", "1 February 2026")

    assert (library.root / "changelog/1.1.0/Time Out.yml").read_bytes() == saved
    assert names_in(library, "changelog/unreleased") == ["README.md", "release.yaml"]
    assert read(library, "changelog/1.1.0/release.yaml") == "format: 1\ndate: 2026-02-01\nprevious: 1.0.0\n"
    assert (library.git("tag"), read(library, "pyproject.toml")) == ("", PYPROJECT)
    succeed(library, "check")
    succeed(library, "export", "--check")


@pytest.mark.parametrize(
    ("code", "entry", "proposed"),
    [(CODE, fix("No leak."), "1.0.1"), (WITH_TIMEOUT, TIMEOUT, "1.1.0"), (WITHOUT_CLOSE, CLOSE_REMOVED, "2.0.0")],
)
def test_the_version_is_proposed_from_what_changed(library, code, entry, proposed):
    change(library, code, entry=entry)
    assert release(library).startswith(f"Released {proposed} (proposed)")
    assert read(library, f"changelog/{proposed}/entry.yaml") == entry


def test_a_dry_run_prints_the_plan_and_changes_nothing(library):
    change(library, WITH_TIMEOUT, timeout=TIMEOUT)
    assert refused(library, "--dry-run", "--date", "2026-02-01").out == (
        "Would release 1.1.0 (proposed) on 2026-02-01, after 1.0.0:\n"
        "  move   changelog/unreleased/timeout.yaml -> changelog/1.1.0/\n"
        "  write  changelog/1.1.0/release.yaml\n"
        "  write  changelog/1.1.0/api.txt\n"
        "  write  changelog/unreleased/release.yaml\n"
        "  write  RELEASE.md\n"
        "Nothing was changed.\n"
    )


def test_all_findings_against_a_release_are_reported_at_once(library):
    change(library, WITH_TIMEOUT, broken="type: fix\n")
    result = refused(library, "1.0.1")
    assert result.code == 1
    assert all(f"[{rule}]" in result.out for rule in ("invalid-entry", "undocumented-change", "version-too-small"))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["1.0"], "release 1.0.0 exists already"),
        (["0.9.0"], "older than 1.0.0"),
        (["../1.1.0"], "is not a version"),
        (["unreleased"], "is not a version"),
        (["1.1.0", "--date", "01/02/2026"], "which day"),
        ([], "nothing since 1.0.0"),
    ],
)
def test_a_release_that_cannot_be_is_refused(library, arguments, reason):
    result = refused(library, *arguments)
    assert result.code == 2 and reason in result.err


def test_an_unreadable_entry_is_never_left_behind_even_if_its_rule_is_off(repo):
    change(start(repo, 'rules = { invalid-entry = "warning" }\n'), broken="summary: [")
    result = refused(repo, "1.0.1")
    assert result.code != 0 and "broken.yaml" in result.out + result.err


def test_a_file_that_someone_wrote_is_found_before_anything_moves(library):
    library.write({"RELEASE.md": "# Our own notes\n"})
    change(library, leak=fix("No leak."))
    for result in (refused(library, "1.0.1"), refused(library, "1.0.1", "--dry-run")):
        assert result.code == 2 and "signote import RELEASE.md" in result.err


def test_a_template_that_fails_on_the_new_release_is_found_before_anything_moves(repo):
    repo.write({"notes.jinja": "{% for entry in releases[0].entries %}\n{{ entry.typo }}\n{% endfor %}\n"})
    change(start(repo, 'export-template = "notes.jinja"\n'), leak=fix("No leak."))
    assert "notes.jinja:2" in refused(repo, "1.0.1").err


def test_an_incomplete_cycle_ends_with_its_release(library):
    change(library, WITH_TIMEOUT, release="# Keep this file.\nformat: 1\nprevious: 1.0.0\ncomplete: false\n")
    release(library, "1.1.0")
    assert "complete: false" in read(library, "changelog/1.1.0/release.yaml")
    assert read(library, "changelog/unreleased/release.yaml") == "# Keep this file.\nformat: 1\nprevious: 1.1.0\n"
    assert "Parameter added: `pkg.send(timeout)`" in read(library, "RELEASE.md")


def test_delta_snapshots_hold_only_the_difference(repo):
    change(start(repo, 'snapshots = "delta"\n'), WITH_TIMEOUT, timeout=TIMEOUT)
    release(repo, "1.1.0")
    snapshot = read(repo, "changelog/1.1.0/api.txt")
    assert "base: 1.0.0" in snapshot and "pkg.send" in snapshot and "pkg.close" not in snapshot
    succeed(repo, "check")


@pytest.mark.parametrize("snapshots", ["whole", "delta"])
def test_a_newer_signote_releases_on_top_of_what_an_older_one_misread(repo, snapshots):
    start(repo, f'snapshots = "{snapshots}"\n')
    snapshot = parse_snapshot(read(repo, "changelog/1.0.0/api.txt"), "api.txt", None)
    misread = {**snapshot.api.symbols, "pkg.close": Symbol("function", (Parameter("self"),))}
    older = format_snapshot(replace(snapshot.api, symbols=misread, revision=0), snapshot.origin)
    repo.write({"changelog/1.0.0/api.txt": older})
    change(repo, WITH_TIMEOUT, timeout=TIMEOUT)
    assert release(repo).startswith("Released 1.1.0")
    succeed(repo, "check")
    succeed(repo, "export", "--check")


def test_a_built_wheel_can_stand_for_the_working_tree(library, tmp_path):
    wheel = tmp_path / "pkg-1.1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("pkg/__init__.py", WITH_TIMEOUT)
    change(library, timeout=TIMEOUT)
    release(library, "1.1.0", "--source", wheel)
    assert "timeout=None" in read(library, "changelog/1.1.0/api.txt")


def test_releases_are_in_version_order_and_need_no_git(library):
    shutil.rmtree(library.root / ".git")
    for version in ("1.9.0", "1.10.0"):
        library.write({f"changelog/unreleased/{version}.yaml": fix("A fix.")})
        succeed(library, "release", version)
    succeed(library, "check")
    text = read(library, "RELEASE.md")
    assert text.index("# Release 1.10.0") < text.index("# Release 1.9.0")


def test_one_of_several_projects_is_released_alone(repo):
    projects = '[tool.signote.projects.one]\npackage = "one"\n[tool.signote.projects.two]\npackage = "two"\n'
    repo.commit({"pyproject.toml": projects, "src/one/__init__.py": CODE, "src/two/__init__.py": CODE})
    assert "--project" in refused(repo, "1.0.0").err
    release(repo, "1.0.0", "--project", "two")
    assert names_in(repo, "changelog") == ["two"]
    assert "# Release 1.0.0" in read(repo, "changelog/two/RELEASE.md")


def test_an_export_that_has_no_place_stops_the_release_before_it_starts(library):
    library.write({"pyproject.toml": read(library, "pyproject.toml") + 'export = "docs/news.md"\n', "docs": "A file."})
    before = on_disk(library)
    result = library.signote("release", "1.0.1")
    assert (result.code, "`docs` is a file" in result.err, on_disk(library)) == (2, True, before)


def test_code_that_does_not_parse_does_not_hide_a_bad_entry(library):
    change(library, "def broken(:\n", empty="")
    result = library.signote("release", "1.0.1")
    assert (result.code, "__init__.py:1" in result.err, "empty.yaml" in result.err) == (2, True, True)


def test_an_entry_that_is_a_link_to_another_is_released_as_a_file(library):
    change(library, leak=fix("No leak."))
    (library.root / "changelog/unreleased/socket.yaml").symlink_to("leak.yaml")
    release(library, "1.0.1")
    assert names_in(library, "changelog/unreleased") == ["release.yaml"]
    assert read(library, "changelog/1.0.1/socket.yaml") == fix("No leak.")
