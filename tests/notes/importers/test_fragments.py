"""The folders of towncrier, reno, scriv, changie and changesets."""

import pytest

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.notes.importers.read import read_old_notes


@pytest.fixture
def read(repo):
    return lambda folder: read_old_notes(repo.root / folder, Project("kiln", repo.root, "kiln", "kiln", "kiln", ""))


def rows(release):
    return {(entry.type, entry.area, entry.summary, *entry.issues) for entry in release.entries}


def test_towncrier_fragments_take_type_and_issue_from_their_names(repo, read):
    settings = """
        [tool.towncrier]
        template = "news/layout.rst"
        section = [{path = "", name = ""}, {path = "vents", name = "Vents"}]
        type = [{directory = "wheels", name = "Packaging"}]
    """
    fragments = {
        "12.feature": "Added ``fire``.",
        "13.feature.1.md": "Added `fire`.",
        "fix-1.2.bugfix.rst": "Cools *evenly*.",
        "+orphan.removal.md": "Removed `bake`.",
        "14.removal.md": "`warm` is going away.",
        "15.misc": "",
        "16.wheels.md": "Ships wheels.",
        "vents/17.doc.md": "Explained.",
        "18.bugfx.md": "Misspelt.",
        "layout.rst": "{{ sections }}",
        ".gitignore": "",
    }
    repo.write({"pyproject.toml": settings, **{f"news/{name}": text for name, text in fragments.items()}})
    notes = read("news")
    assert rows(notes.releases[0]) == {
        ("feature", None, "Added `fire`.", "12", "13"),
        ("fix", None, "Cools *evenly*.", "fix-1.2"),
        ("breaking", None, "Removed `bake`."),
        ("deprecation", None, "`warm` is going away.", "14"),
        ("other", None, "Misc.", "15"),
        ("other", "Packaging", "Ships wheels.", "16"),
        ("docs", "Vents", "Explained.", "17"),
    }
    assert [problem.file for problem in notes.unplaced] == ["news/18.bugfx.md"]


@pytest.mark.parametrize("name", ["old-0123456789abcdef", "0123456789abcdef-old"])
def test_a_reno_note_is_in_the_first_release_that_holds_it(repo, read, name):
    first = "prelude: >\n  The first firing.\nfeatures:\n  - |\n    Added ``fire``.\nupgrade: Refire.\n"
    repo.commit({"releasenotes/notes/first-0123456789abcdef.yaml": first, "releasenotes/config.yaml": "x: 1\n"})
    repo.git("tag", "v1.9.0")
    repo.git("mv", "releasenotes/notes/first-0123456789abcdef.yaml", f"releasenotes/notes/{name}.yaml")
    repo.commit({"releasenotes/notes/sub/vents-aaaaaaaaaaaaaaaa.yaml": "fixes:\n  - Vents: they open.\n"})
    repo.git("tag", "v1.10.0")
    repo.write({"releasenotes/notes/next-bbbbbbbbbbbbbbbb.yaml": "issues:\n  - Smokes.\n"})
    old, new, unreleased = read("releasenotes").releases
    assert (old.name, old.highlights, new.name) == ("1.9.0", "The first firing.", "1.10.0")
    assert rows(old) == {("feature", None, "Added `fire`."), ("breaking", None, "Refire.")}
    assert rows(new) == {("fix", None, "Vents: they open.")}
    assert rows(unreleased) == {("known-issue", None, "Smokes.")}


def test_scriv_fragments_lose_their_comments(repo, read):
    repo.write(
        {
            "changelog.d/20240305_120000_someone.md": "<!--\n### Removed\n- A bullet.\n-->\n### Added\n\n- A timer.\n",
            "changelog.d/20240306_120000_someone.rst": ".. Added\n.. -----\n\nFixed\n-----\n\n- The ``door``.\n",
            "changelog.d/README.md": "- Not a note.\n",
        }
    )
    assert rows(read("changelog.d").releases[0]) == {("feature", None, "A timer."), ("fix", None, "The `door`.")}


def test_changie_fragments_and_its_released_files_are_both_read(repo, read):
    fragment = "kind: Fixed\ncomponent: Door\nbody: Shuts.\ntime: 2024-03-05T12:00:00.123456789Z\ncustom:\n"
    repo.write(
        {
            ".changes/unreleased/Fixed-1.yaml": fragment + "  Issue: '4'\n  Author: someone\n  Risk: low\n",
            ".changes/unreleased/Broken-2.yaml": "kind: Fixed\nbody: [open\n",
            ".changes/v1.0.0.md": "## v1.0.0 - 2024-01-31\n### Added\n* A door.\n",
            ".changes/header.tpl.md": "# Changelog\n",
        }
    )
    notes = read(".changes")
    released, unreleased = notes.releases
    assert rows(released) == {("feature", None, "A door.")}
    assert rows(unreleased) == {("fix", "Door", "Shuts.", "4")}
    assert (unreleased.entries[0].authors, unreleased.entries[0].details) == (("someone",), "Risk: low")
    assert [problem.file for problem in notes.unplaced] == [".changes/unreleased/Broken-2.yaml"]


def test_towncrier_hides_what_its_settings_hide_and_knows_their_orphans(repo, read):
    settings = """
        [tool.towncrier]
        orphan_prefix = "~"
        fragment.chore = {name = "Chores", showcontent = false}
        fragment.misc = {}
        fragment.highlight = {name = "Highlights"}
    """
    fragments = {"1.chore": "Breaking: a secret.", "2.misc": "Shown.", "~x.misc": "Alone.", "3.highlight": "Hot."}
    repo.write({"towncrier.toml": settings, **{f"news/{name}": text for name, text in fragments.items()}})
    notes = read("news")
    assert rows(notes.releases[0]) == {
        ("internal", "Chores", "Breaking: a secret.", "1"),
        ("other", "Chores", "Chores.", "1"),
        ("other", None, "Shown.", "2"),
        ("other", None, "Alone."),
    }
    assert (notes.releases[0].highlights, [problem.file for problem in notes.unplaced]) == ("Hot.", ["news/1.chore"])


def test_reno_shows_what_its_settings_show(repo, read):
    settings = (
        "prelude_section_name: intro\nsections:\n  - [api, Incompatible Changes]\nignore_notes: [bbbbbbbbbbbbbbbb]\n"
    )
    repo.commit(
        {
            "releasenotes/config.yaml": settings,
            "releasenotes/notes/a-aaaaaaaaaaaaaaaa.yaml": "intro: Hot.\napi: No coal.\nfixes: A secret.\n",
            "releasenotes/notes/b-bbbbbbbbbbbbbbbb.yaml": "api: Ignored.\n",
            "releasenotes/source/2024.1.rst": "2024.1 Series\n=============\n\n.. release-notes::\n",
        }
    )
    repo.git("tag", "v1.0.0rc1")
    repo.git("tag", "v1.0.0")
    notes = read("releasenotes")
    (release,) = notes.releases
    assert (release.name, release.highlights, len(notes.unplaced)) == ("1.0.0", "Hot.", 3)
    assert rows(release) == {("breaking", None, "No coal."), ("internal", None, "A secret.")}


def test_settings_that_cannot_be_read_stop_the_import(repo, read):
    repo.write({"releasenotes/config.yaml": "sections: [\n", "releasenotes/notes/a.yaml": "fixes: A secret.\n"})
    with pytest.raises(SignoteError, match="cannot read reno's settings"):
        read("releasenotes")


def test_the_released_fragments_of_changie_are_not_unreleased(repo, read):
    files = {
        f".changes/{name}/a.yaml": f"kind: Fixed\nbody: In {name}.\n" for name in ("v1.0", "v1.1", "old", "unreleased")
    }
    repo.write({**files, ".changes/v1.0.md": "## v1.0\n### Fixed\n* The page.\n"})
    notes = read(".changes")
    assert {release.name: [entry.summary for entry in release.entries] for release in notes.releases} == {
        "1.0": ["The page."],
        "1.1": ["In v1.1."],
        "unreleased": ["In unreleased."],
    }
    assert {problem.file for problem in notes.unplaced} == {".changes/v1.0/a.yaml", ".changes/old/a.yaml"}


def test_the_other_pages_of_a_folder_are_left_out_and_named(repo, read):
    repo.write(
        {
            "notes/1.0.md": "# Kiln 1.0\n- Fires.\n",
            "notes/1.1.md": "- Cools.\n",
            "notes/next.md": "- Vents.\n",
            "notes/security.md": "# Security\n- Write to us.\n",
            "notes/index.md": "## 2.0\n- Planned.\n",
        }
    )
    notes = read("notes")
    assert [(release.name, len(release.entries)) for release in notes.releases] == [
        ("1.0", 1),
        ("1.1", 1),
        ("unreleased", 1),
    ]
    assert {problem.file for problem in notes.unplaced} == {"notes/security.md", "notes/index.md"}


def test_a_changeset_has_the_type_of_its_step_unless_it_states_one(repo, read):
    fragments = {
        "a": ('"kiln": major', "fix: No coal."),
        "b": ("'@potters/glaze': major\n'kiln': minor", "Gas.\n\nIt burns."),
        "c": ("kiln: patch", "feat:A timer"),
        "d": ('"@potters/kiln": patch', "Shuts."),
        "e": ('"@potters/glaze": patch', "Drips less."),
    }
    repo.write({f".changeset/{name}.md": "---\n{}\n---\n\n{}\n".format(*parts) for name, parts in fragments.items()})
    repo.write({".changeset/config.json": "{}", ".changeset/README.md": "- No note."})
    notes = read(".changeset")
    assert [(entry.type, entry.summary) for entry in notes.releases[0].entries] == [
        ("breaking", "fix: No coal."),
        ("feature", "Gas."),
        ("feature", "feat:A timer"),
        ("fix", "Shuts."),
    ]
    assert [problem.file for problem in notes.unplaced] == [".changeset/e.md"]


def test_an_old_series_that_ends_in_unreleased_notes_does_not_add_them_to_the_next_release(repo, read):
    pages = {"changes_1": "## 1.1 (unreleased)\n- Lost.\n", "changes_2": "## 2.0\n- Out.\n", "guide": "## 3.0\nMove."}
    repo.write({f"notes/{name}.md": text for name, text in pages.items()})
    notes = read("notes")
    assert [release.name for release in notes.releases] == ["1.1", "2.0"]
    assert [problem.file for problem in notes.unplaced] == ["notes/changes_1.md", "notes/guide.md"]


@pytest.mark.parametrize(("file", "text"), [("a.json", "{}"), ("a.yaml", "minor_changes: [Gas.]"), ("a.toml", "")])
@pytest.mark.parametrize("path", ["notes", "notes/{}"])
def test_an_unknown_format_is_refused_as_one(repo, read, file, text, path):
    repo.write({f"notes/{file}": text})
    with pytest.raises(SignoteError, match="signote does not know this") as refusal:
        read(path.format(file))
    assert not any(tool in str(refusal.value) for tool in ("towncrier", "reno", "changie"))
