from tests.support.library import SEND, Library
from tests.support.maintainer import as_html, fix

GITHUB_LIMIT = 125_000
WORDS = "word " * 1000


def body(export, entries, **keywords):
    text = export(entries, "--format", "github", **keywords).out
    assert len(text) <= GITHUB_LIMIT
    return text


def breaking(name, more=""):
    return f"type: breaking\nsummary: Break {name}.\nmigration: Migrate {name}.\n{more}"


def test_a_body_has_no_title_since_the_release_has_one(export):
    assert body(export, {"leak": fix("No leak.")}) == "## Bug Fixes\n\n*   No leak.\n"


def test_details_go_before_any_entry_does(export):
    text = body(export, {f"n{n}": fix(f"Fix {n}.") + f"details: |\n  ```\n  {WORDS}\n  ```\n" for n in range(40)})
    assert all(f"Fix {n}." in text for n in range(40)) and "left out" not in text
    assert "word" not in text
    assert as_html(text).endswith("The full notes are in <code>RELEASE.md</code>.</p>")


def test_other_entries_go_before_a_breaking_change_or_its_migration(export):
    entries = {f"n{n}": fix(f"Fix {n}. {WORDS}") for n in range(40)} | {f"z{n}": breaking(n) for n in range(3)}
    text = body(export, entries, release="highlights: Big news.\n")
    assert all(f"Break {n}." in text and f"Migrate {n}." in text for n in range(3)) and "Big news." in text
    assert f"Entries left out: {40 - text.count('*   Fix')}." in text


def test_breaking_changes_that_do_not_fit_either_are_counted(export):
    text = body(export, {f"n{n}": breaking(f"{n} {WORDS}") for n in range(40)})
    assert f"({40 - text.count('*   Break')} breaking)" in text and "Migrate" not in text


def test_migration_notes_and_highlights_go_before_any_breaking_change_does(export):
    entries = {f"n{n}": f"type: breaking\nsummary: Break {n}.\nmigration: {WORDS}\n" for n in range(40)}
    text = body(export, entries | {"leak": fix("No leak.")}, release="highlights: Big news.\n")
    assert text.count("*   Break") == 40 and "word" not in text and "Big news." not in text
    assert "Entries left out: 1." in text


def test_breaking_changes_without_an_entry_outlast_the_entries_that_break_nothing(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0.0")
    entries = {f"n{n}": fix(f"Fix {n}. {WORDS}") for n in range(40)}
    library.release("2.0.0", SEND + "def fresh(): ...", settings="complete: false", **entries)
    text = library.signote("export", "--format", "github").out
    assert GITHUB_LIMIT - 2 * len(WORDS) < len(text) <= GITHUB_LIMIT
    assert "`pkg.close`" in text and "pkg.fresh" not in text


def test_paragraphs_are_unwrapped_but_code_and_breaks_are_not(export):
    details = "details: |\n  One\n  two.\\\n  Three.\n\n  > [!NOTE]\n  > Four\n  > five.\n\n  ```\n  a\n  b\n  ```\n"
    body = export({"fix": "type: fix\nsummary: A fix.\n" + details}, "--format", "github").out
    assert "    One two.\\\n    Three.\n\n    > [!NOTE]\n    > Four five.\n\n    ```\n    a\n    b\n" in body
