"""`signote import`, from old notes to a check that passes."""

import pytest

OLD = """
def fire(hours, name=None): ...
def glaze(colour, coats=1): ...
class Shelf:
    def tilt(self): ...
"""
NEW = """
def fire(hours, vent=None, name=None): ...
def glaze(colour): ...
def cool(): ...
class Shelf: ...
"""
NOTES = """\
# Unreleased

* `kiln.cool` is gone again.

# Release 1.1.0

Released 2024-03-05

## Major Features and Improvements

* `kiln.fire`
    * Takes a `vent` argument.
* Added `cool()`, which is like `kiln.chill`.

## Bug Fixes

* `kiln.glaze` drips less.

# Release 1.0.0

* The first firing.

# Release 0.9.0

* A prototype.
"""


@pytest.fixture
def kiln(repo):
    repo.commit({"pyproject.toml": '[project]\nname = "kiln"\nversion = "1.1.0"\n', "kiln/__init__.py": OLD})
    repo.git("tag", "v1.0.0")
    repo.commit({"kiln/__init__.py": NEW, "NOTES.md": NOTES})
    repo.git("tag", "v1.1.0")
    repo.commit({"kiln/__init__.py": NEW.replace("def cool(): ...", "")})
    return repo


def succeed(repo, *arguments):
    result = repo.signote(*arguments)
    assert result.code == 0, result.out + result.err
    return result.out


def files(repo):
    found = (repo.root / "changelog").rglob("*.yaml")
    return {file.relative_to(repo.root / "changelog").as_posix(): file.read_text() for file in found}


def test_an_import_without_snapshots_leaves_a_changelog_that_checks_and_exports(kiln):
    assert "3 releases have no snapshot" in succeed(kiln, "import", "NOTES.md")
    assert files(kiln)["1.1.0/release.yaml"].endswith("2024-03-05\nprevious: 1.0.0\ncomplete: false\nimported: true\n")
    succeed(kiln, "check")
    assert "A prototype." in succeed(kiln, "export", "--output", "-")
    assert (kiln.root / "NOTES.md").read_text() == NOTES


def test_a_dry_run_changes_nothing(kiln):
    assert "Would add 6 entries" in succeed(kiln, "import", "NOTES.md", "--dry-run")
    assert kiln.git("status", "--porcelain") == ""


def test_notes_get_the_claims_that_they_make(kiln):
    succeed(kiln, "init")
    succeed(kiln, "import", "NOTES.md")
    written = files(kiln)
    assert "symbol: kiln.fire\n    parameter: vent\n" in written["1.1.0/01-takes-a-vent-argument.yaml"]
    assert "change: added\n    symbol: kiln.cool\n" in written["1.1.0/02-added-cool-which-is-like-kiln-chill.yaml"]
    assert "api:" not in written["1.1.0/03-kiln-glaze-drips-less.yaml"]
    assert "type: breaking" in written["unreleased/01-kiln-cool-is-gone-again.yaml"]
    result = kiln.signote("check", "--format", "json")
    assert (result.code, result.json["claims"]["verified"]) == (0, 3)


def test_the_audit_finds_names_that_do_not_exist_and_breaks_that_no_note_mentions(kiln):
    succeed(kiln, "init")
    report = succeed(kiln, "import", "NOTES.md", "--dry-run", "--full-report")
    name, *breaks, shift = (line for line in report.splitlines() if "warning[" in line)
    assert "[unknown-name] `kiln.chill`" in name
    assert [("kiln.Shelf.tilt" in line, "`coats`" in line) for line in breaks] == [(True, False), (False, True)]
    assert "[unmarked-break]" in shift
    assert "`name` moves" in shift


def test_the_audit_is_summed_up_by_release_and_printed_once(kiln):
    succeed(kiln, "init")
    report = succeed(kiln, "import", "NOTES.md")
    assert "Audit of 1.1.0:\n    warning[unknown-name] 1 name that does not exist: `kiln.chill`\n" in report
    assert "2 breaks that no note mentions: `kiln.Shelf.tilt` (removed), `kiln.glaze(coats)`" in report
    assert "kiln.chill" not in succeed(kiln, "import", "NOTES.md") + succeed(kiln, "check", "--strict")
    assert "kiln.chill" in succeed(kiln, "import", "NOTES.md", "--full-report")


def test_a_break_that_the_highlights_tell_is_not_reported(kiln):
    kiln.write({"NOTES.md": "## 1.1.0\n### Highlights\n- `kiln.Shelf.tilt` is gone.\n"})
    succeed(kiln, "init")
    report = succeed(kiln, "import", "NOTES.md")
    assert ("tilt" in report, "coats" in report) == (False, True)


def test_a_name_from_another_release_is_said_to_be_from_there(kiln):
    kiln.write({"NOTES.md": "## Unreleased\n- Mend `kiln.Shelf.tilt`.\n## 1.0.0\n- Added `kiln.cool`.\n"})
    succeed(kiln, "init")
    report = succeed(kiln, "import", "NOTES.md")
    assert "`kiln.cool` (came in 1.1.0)" in report
    assert "`kiln.Shelf.tilt` (was removed in 1.1.0)" in report


def test_the_notes_of_a_release_that_never_came_out_are_audited_against_the_first_of_its_line(kiln):
    kiln.git("tag", "v1.1.1", "v1.1.0")
    kiln.git("tag", "-d", "v1.1.0")
    kiln.write({"NOTES.md": "## 1.1.0\n### Removed\n- `kiln.Shelf.tilt` and `kiln.chill`.\n"})
    succeed(kiln, "init")
    report = succeed(kiln, "import", "NOTES.md")
    assert "Audit of 1.1.1, with the notes of 1.1.0:" in report
    assert [word in report for word in ("kiln.chill", "coats", "tilt", "no snapshot")] == [True, True, False, False]
    succeed(kiln, "check", "--strict")


def test_the_advice_on_releases_without_a_snapshot_records_those_that_have_code(kiln):
    assert "`signote init` records" in succeed(kiln, "import", "NOTES.md", "--dry-run")
    succeed(kiln, "init", "--since", "1.1")
    report = succeed(kiln, "import", "NOTES.md")
    assert "2 releases have no snapshot" in report and "signote init" not in report
    assert "`signote snapshot --since 0.9.0` records each release whose code it can find and read" in report
    succeed(kiln, "snapshot", "--since", "0.9.0")
    assert "1 release has no snapshot" in succeed(kiln, "import", "NOTES.md")


def test_hidden_text_is_not_published_for_the_sake_of_a_claim(kiln):
    succeed(kiln, "init")
    kiln.write({"news/7.misc": "Secretly removed `kiln.cool`."})
    succeed(kiln, "import", "news")
    assert "Secretly" not in succeed(kiln, "export", "--version", "unreleased", "--output", "-")


def test_contributors_are_stored_with_their_release(kiln):
    kiln.write({"NOTES.md": "## 1.0.0\n- Fires.\n### Thanks\n- Ada Potter\n- @clay\n"})
    succeed(kiln, "import", "NOTES.md")
    assert files(kiln)["1.0.0/release.yaml"].endswith("contributors: [Ada Potter, clay]\n")
    assert "Thanks to our Contributors\n\nAda Potter, clay" in succeed(kiln, "export", "--output", "-")
    assert "Nothing new" in succeed(kiln, "import", "NOTES.md")


@pytest.mark.parametrize(("note", "is_complete"), [("Added `kiln.vent`.", True), ("Airier.", False)])
def test_the_current_cycle_stays_complete_if_the_notes_tell_all_its_changes(kiln, note, is_complete):
    succeed(kiln, "release", "2.0.0")
    kiln.commit({"kiln/vent.py": "", "news/7.feature.md": note})
    succeed(kiln, "import", "news")
    assert ("complete: false" not in files(kiln)["unreleased/release.yaml"]) == is_complete
    succeed(kiln, "check")


def test_a_note_on_one_function_gets_no_claim_on_another_with_the_same_parameter(repo):
    source = "class Kiln:\n    def fire(self{0}): ...\n    def cool(self{0}): ...\n"
    for version, parameter in (("1.0", ""), ("1.1", ", vent=None")):
        repo.commit({"pyproject.toml": '[project]\nname = "kiln"\n', "kiln.py": source.format(parameter)})
        repo.git("tag", f"v{version}")
    repo.write({"NOTES.md": "## 1.1\n- `fire()` takes `vent`.\n"})
    succeed(repo, "init")
    assert "1 entry and 1 claim" in succeed(repo, "import", "NOTES.md")


def test_a_second_run_adds_nothing_even_after_edits(kiln):
    succeed(kiln, "init")
    succeed(kiln, "import", "NOTES.md")
    kiln.write({"changelog/1.0.0/01-the-first-firing.yaml": "type: feature\nsummary: Reworded.\n"})
    (kiln.root / "changelog/0.9.0/01-a-prototype.yaml").rename(kiln.root / "changelog/0.9.0/prototype.yaml")
    before = files(kiln)
    assert "Nothing new" in succeed(kiln, "import", "NOTES.md")
    assert files(kiln) == before


def test_claims_are_added_once_there_are_snapshots(kiln):
    succeed(kiln, "import", "NOTES.md")
    succeed(kiln, "init")
    assert "Added 0 entries and 3 claims" in succeed(kiln, "import", "NOTES.md")
    succeed(kiln, "check")


def test_a_fragment_does_not_come_back_after_its_release(kiln):
    kiln.commit({"news/7.bugfix.md": "The door shuts."})
    succeed(kiln, "import", "news")
    succeed(kiln, "release", "2.0.0")
    assert "Nothing new" in succeed(kiln, "import", "news")


def test_each_bullet_of_a_fragment_is_an_entry_with_its_own_type(kiln):
    kiln.write({"news/7.removal.md": "- Coal has been removed.\n- Wood will be removed.\n"})
    succeed(kiln, "import", "news")
    written = files(kiln)
    assert "type: breaking\nsummary: Coal" in written["unreleased/7-removal.yaml"]
    assert "type: deprecation\nsummary: Wood" in written["unreleased/7-removal-2.yaml"]


def test_fragments_inside_the_changelog_get_a_warning(kiln):
    kiln.write({"changelog/7.bugfix.md": "The door shuts."})
    assert "move the old notes out of changelog/" in kiln.signote("import", "changelog").err


def test_a_release_with_entries_of_its_own_is_left_alone(kiln):
    kiln.commit({"changelog/unreleased/own.yaml": "type: fix\nsummary: Our own words.\n"})
    succeed(kiln, "release", "1.1.0")
    assert "1.1.0 already has its own entries" in succeed(kiln, "import", "NOTES.md")
    assert {name for name in files(kiln) if name.startswith("1.1.0/")} == {"1.1.0/own.yaml", "1.1.0/release.yaml"}
    succeed(kiln, "check")


@pytest.mark.parametrize(
    ("path", "says"), [("MISSING.md", "no such file"), (".", "whole project"), ("NOTES.md", "colour")]
)
def test_an_import_that_cannot_be_done_safely_changes_nothing(kiln, path, says):
    kiln.commit({"changelog/1.0.0/release.yaml": "complete: false\n" + "colour: red\n" * (says == "colour")})
    result = kiln.signote("import", path)
    assert (result.code, kiln.git("status", "--porcelain")) == (2, "")
    assert says in result.err


def test_what_a_killed_import_left_is_cleared_away(kiln):
    kiln.write({"changelog/0.9.0/.01-a-prototype.yaml.0123abcd.tmp": "type: oth"})
    assert kiln.signote("import", "NOTES.md").code == 0
    assert not list(kiln.root.rglob("*.tmp"))


@pytest.mark.parametrize("tag", ["v0.{}.0", "rel_0_{}_0"])
def test_the_report_says_when_the_notes_and_the_tags_are_far_apart(repo, tag):
    notes = "".join(f"## 0.{minor}.0\n\n- Note {minor}.\n\n" for minor in (5, 4, 3, 2))
    repo.commit({"pyproject.toml": '[project]\nname = "kiln"\n', "kiln/__init__.py": OLD})
    repo.write({"ALL.md": notes, "FEW.md": notes.replace("## 0.4", "## 9.4").replace("## 0.3.0", "")})
    for minor in range(1, 6):
        repo.git("tag", tag.format(minor))
    assert "far apart" not in repo.signote("import", "ALL.md", "--dry-run").out
    report = repo.signote("import", "FEW.md", "--dry-run").out
    assert "1 with notes and no tag: 9.4.0" in report and "3 with a tag and no notes: 0.4.0, 0.3.0, 0.1.0" in report


def test_a_release_that_is_dated_by_its_month_gets_the_day_of_its_tag(repo, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2024-03-05T12:00:00Z")
    notes = "## 1.0.0 (March 2024)\n\n- Cools.\n"
    repo.commit({"pyproject.toml": '[project]\nname = "kiln"\n', "kiln/__init__.py": OLD, "NEWS.md": notes})
    repo.git("tag", "v1.0.0")
    repo.signote("import", "NEWS.md")
    assert "date: 2024-03-05" in (repo.root / "changelog/1.0.0/release.yaml").read_text()
