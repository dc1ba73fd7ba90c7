"""Which parts of a release are notes, and which are highlights, thanks, references or filler."""

import pytest

from tests.support.old_notes import rows


@pytest.mark.parametrize(("host", "prs"), [("example.com", ("12",)), ("example.org", ())])
def test_links_that_open_a_note_go_behind_its_text(read, host, prs):
    request, commit = f"[#12](https://{host}/kiln/pull/12)", "[`fe05730`](https://example.com/kiln/commit/fe05730)"
    (entry,) = read(f"## 1.0\n- {request} {commit} - Fix the door.\n").releases[0].entries
    assert (entry.type, entry.summary, entry.prs) == ("fix", "Fix the door.", prs)
    assert entry.details == (commit if prs else f"{request} {commit}")


def test_a_statement_in_bold_or_in_a_heading_is_not_lost_for_want_of_notes_below(read):
    (release,) = read(
        "## 1.0\n**Coal is out**\n### This was the last wood firing\n### Fixed\n### Added\n- Gas.\n"
    ).releases
    assert release.highlights == "**Coal is out**"
    assert [entry.summary for entry in release.entries] == ["This was the last wood firing", "Gas."]


@pytest.mark.parametrize(
    ("ending", "summary", "issues", "prs"),
    [
        (". (#1, #2)", "Vents.", ("1", "2"), ()),
        (" (PR #2).", "Vents.", (), ("2",)),
        (". {issue}`1` {pr}`2`", "Vents.", ("1",), ("2",)),
        (". [#2](https://example.com/kiln/pull/2)", "Vents.", (), ("2",)),
        (". [#2](https://example.com/other/2)", "Vents. [#2](https://example.com/other/2)", (), ()),
        (" as in {issue}`1`", "Vents as in #1", (), ()),
    ],
)
def test_closing_references_become_issues_where_no_link_is_lost(read, ending, summary, issues, prs):
    (entry,) = read(f"## 1.0\n- Vents{ending}\n").releases[0].entries
    assert (entry.summary, entry.issues, entry.prs) == (summary, issues, prs)


@pytest.mark.parametrize("sign", [":", " -"])
def test_references_that_open_a_note_become_issues(read, sign):
    (entry,) = read(f"## 1.0\n- #1, {{pr}}`2`{sign} Fix the vent.\n").releases[0].entries
    assert (entry.type, entry.summary, entry.issues, entry.prs) == ("fix", "Fix the vent.", ("1",), ("2",))


def test_contributors_are_thanked_and_what_is_left_out_is_named(read):
    notes = read("""\
        ## 1.0
        - Fires.

        ### Contributors

        A total of 3 people contributed.

        * Ada Potter +
        * [clay](https://example.com/clay)
        * @slip made their first contribution in https://example.com/1
        * Bo, who found the crack
    """)
    (release,) = notes.releases
    assert (rows(release), release.contributors) == ([("other", None, "Fires.")], ("Ada Potter", "clay", "slip"))
    assert release.highlights == "**Contributors**\n\n- Bo, who found the crack"
    assert [problem.line for problem in notes.unplaced] == [6]


@pytest.mark.parametrize("heading", ["1.0", "Unreleased"])
@pytest.mark.parametrize("opening", ["### Highlights", "**Release highlights**", "Highlights:"])
def test_highlights_are_no_entries(read, heading, opening):
    (release,) = read(f"## {heading}\n{opening}\n\n- Hotter.\n- Safer.\n\n### Fixed\n- The door.\n").releases
    assert (release.highlights, rows(release)) == ("- Hotter.\n- Safer.", [("fix", None, "The door.")])


def test_a_paragraph_that_explains_is_no_entry(read):
    (release,) = read("""\
        ## 1.0
        ### Removed

        These have been on their way out for a year.

        - Dropped coal.

        It was too smoky.

        Removed `peat`.

        **Full Changelog**: https://example.com/log
    """).releases
    assert [(e.summary, e.details) for e in release.entries] == [
        ("Dropped coal.", "It was too smoky."),
        ("Removed `peat`.", None),
    ]
    assert release.highlights.split("\n\n") == [
        "**Removed**",
        "These have been on their way out for a year.",
        "**Full Changelog**: https://example.com/log",
    ]


def test_an_essay_with_a_list_in_it_is_one_entry(read):
    (release,) = read("## 1.0\n### Added\n#### Gas\nIt burns.\n\nPick one.\n\n- Propane\n- Butane\n").releases
    assert [(e.type, e.summary, e.details) for e in release.entries] == [
        ("feature", "Gas", "It burns.\n\nPick one.\n\n- Propane\n- Butane")
    ]


def test_a_note_that_is_only_an_emoji_is_kept(read):
    (release,) = read("## 1.0\n\n- \U0001f389\n- ...\n- \U0001f525\n").releases
    assert [entry.summary for entry in release.entries] == ["\U0001f389", "\U0001f525"]


@pytest.mark.parametrize(
    ("filler", "is_kept"),
    [
        ("### Breaking changes\nNo changes to highlight.", False),
        ("### Testing and other chores:\n- Nothing this time.", False),
        ("### Breaking changes\n_Keine._", False),
        ("### Breaking changes\n- Keine\n### Added\n- Keine", False),
        ("\nHappy firing!", False),
        ("- [All commits](https://example.com)", False),
        ("- Translations", True),
        ("### Changed\nUpdated the translations.", True),
        ("### Changed\n- None is a valid colour.", True),
    ],
)
def test_a_line_that_tells_no_change_is_left_out_and_named(read, filler, is_kept):
    notes = read("".join(f"## 1.{minor}\n### Fixed\n- Crack {minor}.\n{filler}\n" for minor in (3, 2, 1)))
    assert {(len(one.entries), one.entries[0].details, one.highlights) for one in notes.releases} == {
        (1 + is_kept, None, None)
    }
    assert bool(notes.unplaced) != is_kept


@pytest.mark.parametrize("ending", ["*Related issues:*\n  {issue}`7`.", "(#7)"])
def test_a_paragraph_of_references_becomes_issues_and_leaves_no_label_behind(read, ending):
    (entry,) = read(f"## 1.0\n- Vents.\n\n  {ending}\n").releases[0].entries
    assert (entry.details, entry.issues) == (None, ("7",))


@pytest.mark.parametrize(
    "thanks",
    [
        "### Contributors Shoutout:\n- @ada for making their first contribution!",
        "**Code and documentation contributors**\n\nada",
        "### People\n* 12 ada",
        "The following authors contributed 3 commits.\n\n- ada",
        "### Other\n- [@ada](https://example.com) made her first contribution in #3",
    ],
)
def test_people_are_no_changes(read, thanks):
    (release,) = read(f"## 1.0\n### For contributors\n- Tests.\n\n{thanks}\n").releases
    assert (rows(release), release.contributors) == ([("other", "For contributors", "Tests.")], ("ada",))


def test_notes_after_a_word_of_thanks_are_no_people(read):
    (release,) = read("## 1.0\nThanks to all contributors!\n\n- Add Gas\n- Faster cooling\n").releases
    assert (len(release.entries), release.contributors) == (2, ())


def test_a_line_that_marks_empty_sections_also_goes_where_someone_forgot_it(read):
    (release,) = read("## 1.0\n### Added\nNo changes.\n### Fixed\nNo changes.\n- Shuts.\n").releases
    assert (release.highlights, rows(release)) == (None, [("fix", None, "Shuts.")])
