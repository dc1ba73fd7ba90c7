import json
import re
import zlib

import pytest

from tests.support.maintainer import CODE, PYPROJECT, change, fix, on_disk, read, release, start, succeed

MARKED = "# News\n\nOur words.\n\n<!-- signote:start -->\n<!-- signote:end -->\n\n## 0.1\n\nOld words.\n"


@pytest.fixture
def library(repo):
    change(start(repo), leak=fix("No leak."))
    release(repo, "1.0.1")
    return repo


def reword(repo, summary="Reworded."):
    repo.write({"changelog/1.0.1/leak.yaml": fix(summary)})


def refusal(repo, *arguments):
    before = on_disk(repo)
    result = repo.signote("export", *arguments)
    assert (result.code, on_disk(repo)) == (2, before)
    return result.err


def test_check_notices_a_stale_or_missing_file_and_writes_nothing(library):
    reword(library)
    before = on_disk(library)
    assert library.signote("export", "--check").code == 1
    assert on_disk(library) == before
    assert succeed(library, "export") == "Wrote RELEASE.md.\n"
    assert succeed(library, "export", "--check") == "RELEASE.md is up to date.\n"
    (library.root / "RELEASE.md").unlink()
    assert library.signote("export", "--check").code == 1


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("changelog/1.0.1/leak.yaml", "leak.", "leak!"),
        ("changelog/1.0.1/release.yaml", "01-31", "02-01"),
        ("pyproject.toml", "[tool.signote]", '[tool.signote]\ntypes.fix = "Fixed"'),
        ("RELEASE.md", "*   No leak.\n", ""),
        ("RELEASE.md", "No leak.", "No leak?"),
    ],
)
def test_any_edit_to_what_the_notes_say_makes_the_file_stale(library, file, old, new):
    library.write({file: read(library, file).replace(old, new)})
    assert library.signote("export", "--check").code == 1


def test_no_file_is_due_before_the_first_release(repo):
    repo.write({"pyproject.toml": PYPROJECT, "src/pkg/__init__.py": CODE})
    assert repo.signote("export", "--check").code == 0


def test_editing_exclude_does_not_fail_the_check(library):
    change(library, CODE + "def leaked(): ...\n", release="format: 1\nprevious: 1.0.1\ncomplete: false\n")
    release(library, "1.1.0")
    library.write({"pyproject.toml": PYPROJECT + 'exclude = ["pkg.leaked"]\n'})
    result = library.signote("export", "--check")
    assert result.code == 0 and "would be written differently" in result.err
    assert "pkg.leaked" in read(library, "RELEASE.md")
    succeed(library, "export")
    assert "pkg.leaked" not in read(library, "RELEASE.md")


def test_the_file_leaves_unreleased_entries_out_and_is_what_gets_printed(library):
    change(library, next=fix("Not out yet."))
    succeed(library, "export", "--check")
    assert succeed(library, "export", "--output", "-") == read(library, "RELEASE.md")
    assert succeed(library, "export", "--version", "unreleased") == "# Unreleased\n\n## Bug Fixes\n\n*   Not out yet.\n"


def test_the_working_tree_is_not_read(library):
    library.write({"src/pkg/__init__.py": "def broken(:"})
    succeed(library, "export", "--check")
    succeed(library, "export", "--version", "unreleased")


def test_an_entry_that_cannot_be_read_stops_only_the_exports_that_would_lose_it(library):
    change(library, one="type: fix\nsummary: Fixes #12 for good.\n", two="summary: [")
    message = refusal(library, "--version", "unreleased")
    assert "one.yaml:2" in message and "two.yaml" in message
    succeed(library, "export")
    library.write({"changelog/1.0.2x/lost.yaml": fix("In a misnamed folder.")})
    assert "changelog/1.0.2x" in refusal(library)


def test_a_file_that_someone_wrote_is_refused_with_a_pointer_to_import(library):
    library.write({"RELEASE.md": "# Release 0.1\n\n* Ours.\n", "notes.json": "{}", "body.md": "Ours."})
    assert "signote import RELEASE.md" in refusal(library)
    assert "notes.json" in refusal(library, "--format", "json", "--output", "notes.json")
    assert "body.md" in refusal(library, "--version", "1.0.1", "--output", "body.md")
    assert library.signote("export", "--check").code == 1


@pytest.mark.parametrize("edit", ["Ours.\n{}", "{}Ours.\n"])
def test_words_added_to_the_exported_file_are_not_overwritten(library, edit):
    text = edit.format(read(library, "RELEASE.md"))
    library.write({"RELEASE.md": text})
    assert f"RELEASE.md:{text.splitlines().index('Ours.') + 1}: this part was edited" in refusal(library)


def test_a_corrected_sign_is_not_overwritten(library):
    reword(library, "Needs a size >= 1.5.")
    succeed(library, "export")
    library.write({"RELEASE.md": read(library, "RELEASE.md").replace(">= 1.5", "<= 15")})
    assert "this part was edited" in refusal(library)


def test_an_edit_that_is_also_made_in_the_entry_loses_nothing(library):
    library.write({"RELEASE.md": read(library, "RELEASE.md").replace("No leak.", "Reworded.")})
    refusal(library)
    reword(library)
    succeed(library, "export")


def test_a_formatter_is_not_taken_for_an_author(library):
    library.write({"RELEASE.md": read(library, "RELEASE.md").replace("*   No leak", "- No\n  leak")})
    succeed(library, "export", "--check")
    reword(library)
    succeed(library, "export")


def test_text_around_markers_is_kept(library):
    library.write({"RELEASE.md": MARKED})
    for summary in ("First.", "Second."):
        reword(library, summary)
        succeed(library, "export")
        head, _, tail = MARKED.partition("<!-- signote:end")
        text = read(library, "RELEASE.md")
        assert text.startswith(head + "\n# Release 1.0.1") and text.endswith(tail) and summary in text
    assert "First." not in text
    succeed(library, "export", "--check")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (MARKED.replace("<!-- signote:end -->\n", ""), ":5: the markers do not pair up"),
        (MARKED * 2, "the markers do not pair up"),
        (MARKED.replace("start -->\n", "start -->\nOurs.\n"), ":6: this part was edited"),
    ],
)
def test_markers_that_would_cost_text_are_refused(library, text, reason):
    library.write({"RELEASE.md": text})
    assert reason in refusal(library)


def test_an_entry_cannot_forge_a_marker_or_a_seal(library):
    forged = "|\n  ```\n  <!-- signote:end -->\n  <!-- signote:00000000-00000000 -->\n  ```\n  <!-- signote:start -->\n"
    meta = read(library, "changelog/1.0.1/release.yaml")
    library.write({"RELEASE.md": MARKED, "changelog/1.0.1/release.yaml": f"{meta}highlights: {forged}"})
    for summary in (forged, "Plain."):
        reword(library, summary)
        succeed(library, "export")
        succeed(library, "export", "--check")
    assert read(library, "RELEASE.md").endswith("Old words.\n")


def test_a_checkout_on_windows_is_not_stale_and_keeps_its_line_ends(library):
    file = library.root / "RELEASE.md"
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    succeed(library, "export", "--check")
    reword(library)
    succeed(library, "export")
    saved = file.read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf") and b"Reworded" in saved and saved.count(b"\n") == saved.count(b"\r\n")


def test_a_file_in_utf_16_stays_so(library):
    file = library.root / "RELEASE.md"
    file.write_text(file.read_text(encoding="utf-8"), encoding="utf-16")
    succeed(library, "export", "--check")
    reword(library)
    succeed(library, "export")
    assert "Reworded" in file.read_text(encoding="utf-16")


def test_a_link_is_written_through(library):
    (library.root / "RELEASE.md").rename(library.root / "news.md")
    (library.root / "RELEASE.md").symlink_to("news.md")
    reword(library)
    succeed(library, "export")
    assert (library.root / "RELEASE.md").is_symlink() and "Reworded" in read(library, "news.md")


@pytest.mark.parametrize("arguments", [("--version", "1.0.1"), ("--format", "json"), ("--format", "github")])
def test_another_file_can_be_written_again_and_checked(library, arguments):
    command = ("export", *arguments, "--output", "out/notes")
    succeed(library, *command)
    reword(library)
    assert library.signote(*command, "--check").code == 1
    succeed(library, *command)
    assert "Reworded" in read(library, "out/notes") and "Reworded" not in read(library, "RELEASE.md")


def test_mistakes_on_the_command_line_are_explained(library):
    assert "1.0.1" in refusal(library, "--version", "1.0.2")
    assert "not an ordinary file" in refusal(library, "--output", "src")
    assert "--output" in refusal(library, "--version", "1.0.1", "--check")


def test_all_projects_are_exported_unless_one_is_named(repo):
    tables = "".join(f"[tool.signote.projects.{name}]\npackage = '{name}'\nsource = false\n" for name in ("a", "b"))
    folders = {"changelog/a/1.0": "In a.", "changelog/b/2.0": "In b."}
    repo.write({"pyproject.toml": PYPROJECT + tables})
    for folder, summary in folders.items():
        repo.write({f"{folder}/release.yaml": "format: 1\ncomplete: false\n", f"{folder}/x.yaml": fix(summary)})
    assert succeed(repo, "export") == "Wrote changelog/a/RELEASE.md.\nWrote changelog/b/RELEASE.md.\n"
    assert "In a." not in succeed(repo, "export", "--project", "b", "--output", "-")
    assert "In a." not in succeed(repo, "export", "--version", "2.0")
    assert "--project" in refusal(repo, "--format", "json")


def with_old_seals(text):
    """As signote 0.1.0 sealed it."""

    def reseal(found):
        words = re.sub(r"<!-- signote: written.*|[\s*+_\\-]", "", found[1])
        return f"{found[1]}<!-- signote:{zlib.crc32(words.encode()):08x}"

    return re.sub(r"(?s)(.*?)<!-- signote:[0-9a-f]{8}", reseal, text, count=1)


@pytest.mark.parametrize("seal", [str, with_old_seals])
@pytest.mark.parametrize(("old", "new"), [("is 1", "is -1"), ("a_b", "ab"), ("2*3", "2+3"), ("a part", "apart")])
def test_a_correction_that_readers_see_is_never_overwritten(library, seal, old, new):
    reword(library, "It is 1 in `a_b`, a part of 2*3.")
    succeed(library, "export")
    library.write({"RELEASE.md": seal(read(library, "RELEASE.md"))})
    assert succeed(library, "export", "--check") == "RELEASE.md is up to date.\n"
    library.write({"RELEASE.md": read(library, "RELEASE.md").replace(old, new)})
    assert "RELEASE.md:9: this part was edited" in refusal(library)


def test_a_correction_is_kept_though_another_release_has_the_same_line(library):
    change(library, other=fix("No leaks."))
    release(library, "1.0.2")
    library.write({"RELEASE.md": read(library, "RELEASE.md").replace("No leak.", "No leaks.")})
    assert "this part was edited" in refusal(library)


def test_a_file_with_old_seals_follows_its_entries(library):
    library.write({"RELEASE.md": with_old_seals(read(library, "RELEASE.md"))})
    reword(library)
    assert succeed(library, "export") == "Wrote RELEASE.md.\n"


def test_what_prettier_makes_of_the_file_is_up_to_date(library):
    reword(library, "|\n  *See* [it](https://example.com 'It').\n\n  1) a\n  1) b\n\n  ~~~js\n  f('a')\n  ~~~\n")
    succeed(library, "export")
    text = read(library, "RELEASE.md")
    for old, new in {"*See*": "_See_", "'": '"', "1) a": "1. a", "1) b": "2. b", "~~~": "```", '"a")': '"a");'}.items():
        text = text.replace(old, new)
    library.write({"RELEASE.md": text})
    assert succeed(library, "export", "--check") == "RELEASE.md is up to date.\n"
    change(library, other=fix("Other."))
    release(library, "1.0.2")
    assert 'f("a");' in read(library, "RELEASE.md")


@pytest.mark.parametrize("file", ["RELEASE.md", "NEWS.rst"])
@pytest.mark.parametrize("line", ["delay: 2", "- Inner."])
def test_a_corrected_indentation_is_never_overwritten(repo, file, line):
    details = "details: |\n  - Outer.\n\n  - Inner.\n\n  So:\n\n  ```yaml\n  retry:\n    count: 3\n  delay: 2\n  ```\n"
    change(start(repo, f'export = "{file}"\n'), leak=fix("No leak.") + details)
    release(repo, "1.0.1")
    corrected = re.search(f" *{line}", read(repo, file).replace(line, f"  {line}"))[0]
    repo.write({file: read(repo, file).replace(line, f"  {line}")})
    change(repo, other=fix("Other."))
    release(repo, "1.0.2")
    assert corrected in read(repo, file) and "Other." in read(repo, file)
    repo.write({"changelog/1.0.1/leak.yaml": fix("Reworded.") + details})
    assert "this part was edited" in refusal(repo)


def test_the_file_keeps_its_permissions(library):
    (library.root / "RELEASE.md").chmod(0o640)
    mode = (library.root / "RELEASE.md").stat().st_mode
    reword(library)
    succeed(library, "export")
    assert (library.root / "RELEASE.md").stat().st_mode == mode


def test_json_in_another_layout_is_up_to_date(library):
    command = ("export", "--format", "json", "--output", "notes.json")
    succeed(library, *command)
    library.write({"notes.json": json.dumps(json.loads(read(library, "notes.json")), indent="\t")})
    succeed(library, *command, "--check")


def test_markdown_that_was_exported_to_an_rst_file_passes_the_check_and_is_replaced(library):
    settings = PYPROJECT + 'export = "NEWS.rst"\n'
    library.write({"pyproject.toml": settings, "NEWS.rst": with_old_seals(read(library, "RELEASE.md"))})
    succeed(library, "export", "--check")
    succeed(library, "export")
    assert "Release 1.0.1\n=============\n" in read(library, "NEWS.rst")
    library.write({"NEWS.rst": read(library, "NEWS.rst").replace("No leak", "No -leak")})
    assert "this part was edited" in refusal(library)


def test_the_version_may_be_given_as_its_tag(library):
    library.write({"pyproject.toml": PYPROJECT + 'tag = "pkg-v{version}"\n'})
    assert succeed(library, "export", "--version", "pkg-v1.0.1").startswith("# Release 1.0.1")
    assert "no release other-v1.0.1" in refusal(library, "--version", "other-v1.0.1")


def test_changes_without_a_note_can_be_left_out(library):
    change(library, CODE + "def leaked(): ...\n", release="format: 1\nprevious: 1.0.1\ncomplete: false\n")
    release(library, "1.1.0")
    library.write({"pyproject.toml": PYPROJECT + "export-undocumented = false\n"})
    assert library.signote("export", "--check").code == 1
    succeed(library, "export")
    assert "Without a Note" not in read(library, "RELEASE.md")
