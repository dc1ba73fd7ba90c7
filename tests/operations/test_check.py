import shutil

import pytest

from signote._internal.history import model
from tests.support.library import CLOSE, CORE, TIMEOUT_CLAIM, WITH_TIMEOUT, Library, entry


@pytest.fixture
def library(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0.0")
    return library


def test_a_true_claim_passes_from_any_folder_of_the_project(library, signote):
    library.code(WITH_TIMEOUT)
    library.entries(timeout=entry(TIMEOUT_CLAIM))
    result = signote("check", "--format", "json", cwd=library.root / "src")
    assert (result.code, result.json["findings"]) == (0, [])
    assert result.json["claims"] == {"verified": 1, "refuted": 0, "unverifiable": 0}


def test_strict_fails_on_a_warning_but_not_on_a_note(library):
    library.entries(note=entry(summary="`pkg.sned` is faster."))
    assert (library.signote("check").code, library.signote("check", "--strict").code) == (0, 1)
    library.configure('rules = { unknown-name = "note" }')
    assert library.signote("check", "--strict").code == 0


def test_the_package_never_runs(library):
    library.code(f"open({str(library.root / 'ran')!r}, 'w')\n{CORE}")
    assert library.signote("check").code == 0
    assert not (library.root / "ran").exists()


def test_source_that_does_not_parse_cannot_pass(library):
    library.code(CORE + "def broken(:\n")
    result = library.signote("check")
    assert (result.code, "__init__.py" in result.err) == (2, True)


def test_what_cannot_be_checked_does_not_hide_the_other_problems(library):
    for version in ("1.1.0", "1.2.0", "1.3.0"):
        library.release(version)
    library.release("1.4.0", WITH_TIMEOUT)
    library.write({"changelog/1.0.0/api.txt": "damaged", "changelog/1.2.0/api.txt": "damaged"})
    library.code("def broken(:\n")
    library.entries(empty="")
    result = library.signote("check", "--format", "json")
    assert (result.code, result.out) == (2, "")
    problems = ("__init__.py:1", "1.0.0/api.txt", "1.2.0/api.txt", "empty.yaml", "undocumented-change")
    assert [result.err.count(problem) for problem in problems] == [1] * len(problems)


def test_before_the_first_release_check_says_that_there_is_no_baseline(tmp_path):
    result = Library.create(tmp_path).signote("check")
    assert (result.code, "no baseline" in result.out) == (0, True)


def test_a_history_only_project_says_so_and_still_checks_its_releases(library):
    library.release("1.1.0", WITH_TIMEOUT)
    library.configure("source = false")
    shutil.rmtree(library.root / "src")
    result = library.signote("check")
    assert (result.code, "history-only" in result.out, "undocumented-change" in result.out) == (1, True, True)


def test_a_baseline_that_is_not_in_the_changelog_is_exit_2(library):
    library.entries(release="previous: 0.9.0\n")
    result = library.signote("check")
    assert (result.code, "unreleased/release.yaml:1" in result.err, "0.9.0" in result.err) == (2, True, True)


@pytest.mark.parametrize("version", ["1.0.0", "1.1.0"])
def test_a_missing_snapshot_is_exit_2(library, version):
    library.release("1.1.0")
    (library.root / f"changelog/{version}/api.txt").unlink()
    result = library.signote("check")
    assert (result.code, f"signote snapshot {version}" in result.err) == (2, True)


def test_a_baseline_without_a_snapshot_passes_only_while_the_cycle_is_incomplete_too(library):
    library.release("1.1.0", settings="complete: false", snapshot=False)
    assert library.signote("check").code == 2
    library.entries(release="previous: 1.1.0\ncomplete: false\n")
    result = library.signote("check")
    assert (result.code, "signote snapshot 1.1.0" in result.out) == (0, True)


def test_a_damaged_snapshot_is_exit_2_even_where_nothing_is_claimed(tmp_path):
    library = Library.create(tmp_path)
    for version in ("0.8.0", "0.9.0", "1.0.0"):
        library.release(version, settings="complete: false")
    file = library.root / "changelog/0.8.0/api.txt"
    file.write_text(file.read_text().replace("retries", "tries"))
    result = library.signote("check")
    assert (result.code, "0.8.0/api.txt" in result.err) == (2, True)


def test_incomplete_releases_without_claims_are_not_diffed(library, monkeypatch):
    library.release("1.1.0", WITH_TIMEOUT, settings="complete: false")
    library.release("1.2.0", CORE, settings="complete: false", prose=entry())
    diffs, diff = [], model.diff
    monkeypatch.setattr(model, "diff", lambda *arguments: diffs.append(arguments) or diff(*arguments))
    assert (library.findings(), len(diffs)) == ([], 1)


def test_source_names_other_code_than_the_working_tree(library):
    library.write({"built/pkg/__init__.py": WITH_TIMEOUT})
    assert library.signote("check").code == 0
    assert "timeout" in library.signote("check", "--source", "built").out


def test_source_may_be_a_recorded_release(repo):
    library = Library.create(repo.root)
    repo.commit()
    library.signote("release", "1.0.0")
    library.code(WITH_TIMEOUT)
    assert library.signote("check", "--source", "1.0.0").code == 0


def test_all_projects_are_checked_unless_one_is_named(tmp_path):
    library = Library(tmp_path)
    tables = "".join(f'[tool.signote.projects.{name}]\npackage = "{name}"\n' for name in ("good", "bad"))
    library.write({"pyproject.toml": tables, "good/__init__.py": CORE, "bad/__init__.py": ""})
    for name in ("good", "bad"):
        library.entries(f"{name}/unreleased", send=entry(f"added {name}.send"))
    result = library.signote("check", "--format", "json")
    assert (result.code, result.json["claims"]) == (1, {"verified": 1, "refuted": 1, "unverifiable": 0})
    assert library.signote("check", "--project", "good").code == 0
    library.write({"good/__init__.py": "def broken(:\n"})
    result = library.signote("check")
    assert (result.code, "good/__init__.py" in result.err, "bad.send" in result.err) == (2, True, True)


@pytest.mark.parametrize(
    ("settings", "fix"),
    [
        ('rules = { false-clam = "off" }', "false-claim"),
        ('ignore = [{ symbol = "pkg.f", change = "remove", reason = "A misreading." }]', "`removed`"),
    ],
)
def test_a_misspelt_setting_is_exit_2_at_its_line(library, settings, fix):
    library.configure(settings)
    result = library.signote("check")
    assert (result.code, "pyproject.toml:5" in result.err, fix in result.err) == (2, True, True)


def test_ignore_silences_one_change_and_the_claims_about_it(library):
    library.configure('ignore = [{ symbol = "pkg.c*", change = "removed", reason = "A misreading." }]')
    library.code(WITH_TIMEOUT.replace(CLOSE, ""))
    assert [finding.symbol for finding in library.findings()] == ["pkg.send"]
    library.code(CORE)
    library.entries(gone=entry("removed pkg.close"))
    assert library.signote("check", "--strict").code == 0


@pytest.mark.parametrize("claim", ["added pkg.extra.run", "added pkg.extra", "added pkg.ex*"])
def test_editing_exclude_neither_invents_changes_nor_fails_old_claims(library, claim):
    code = {"__init__.py": CORE, "extra.py": "def run(): ...\n"}
    library.release("1.1.0", code, extra=entry("added pkg.extra", claim))
    library.configure('exclude = ["pkg.extra"]')
    assert library.signote("check", "--strict").code == 0
    library.release("1.2.0")
    library.configure("")
    assert library.signote("check", "--strict").code == 0


def test_what_only_a_refresh_found_is_a_note(library):
    library.release("1.1.0", WITH_TIMEOUT)
    (finding,) = library.findings()
    library.snapshot("1.1.0", excused=[finding.identity])
    assert [(finding.rule, finding.severity) for finding in library.findings()] == [("undocumented-change", "note")]
