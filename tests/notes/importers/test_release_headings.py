"""Where the releases of a changelog begin, and their versions and dates."""

import pytest

from signote._internal.errors import SignoteError
from tests.support.old_notes import dates, rows


@pytest.mark.parametrize(
    "heading",
    [
        "## [1.2.0] - 2024-03-05",
        "## [v1.2.0](https://example.com/compare/1.1.0...1.2.0) (2024/03/05)",
        "# Kiln 1.2.0 (5th March, 2024)",
        "## 2024-03-05: Release 1.2.0",
        "## Changes in 1.2.0 (released Tue, Mar. 5 2024)",
        "1.2.0 \u2014 March 5th, 2024\n=====",
        "1.2.0 (2024-03-05)\n++++++++++++++++++",
        "## Version 1.2.0\n\nReleased on 5 March 2024",
        "## 1.2.0\n\n*Release date: 2024-03-05*",
        "**1.2.0** (2024-03-05)\n",
        "Version 1.2.0, 2024-03-05:",
        "## 1.2.0 (2024\u201103\u201105)",
        "## Version1.2.0 (Marhc 5, 2024)",
        "## kiln_1.2.0 (Tue Mar 5 10:00:00 2024)",
        "## __1.2.0__ (release-date: 2024-03-05)",
        "## Changes from 1.1.0 to 1.2.0 (2024-03-05)",
        "---\ntitle: Changes\n---\n#1.2.0 (2024-03-05)",
    ],
)
def test_a_release_and_its_date_are_found_however_they_are_spelled(read, heading):
    notes = read(f"{heading}\n- Cools faster.\n")
    assert dates(notes) == {"1.2.0": "2024-03-05"}
    assert (rows(notes.releases[0]), notes.releases[0].highlights) == ([("other", None, "Cools faster.")], None)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("1.0.0-rc.1", "1.0.0rc1"), ("1.0 beta 2", "1.0b2"), ("2024.3.5", "2024.3.5"), ("Version 7", "7"), ("12", "12")],
)
def test_versions_are_written_as_pep_440_does(read, typed, name):
    assert list(dates(read(f"## {typed}\n- A note.\n"))) == [name]


@pytest.mark.parametrize(
    "heading", ["[Unreleased]", "dev", "Next release", "1.1 (in development)", "1.1\n\nUnreleased", "1.1.dev0"]
)
def test_notes_that_are_not_out_yet_are_unreleased(read, heading):
    assert list(dates(read(f"## {heading}\n- New.\n## 1.0\n- Old.\n"))) == ["1.0", "unreleased"]


def test_a_heading_that_only_mentions_a_version_is_no_release(read):
    notes = read("## 2.0\n### Python 3.12\n- Runs.\n### Upgrading from 1.4\n- Refire.\n### Features - 2.0\n- Glazes.\n")
    assert rows(notes.releases[0]) == [
        ("other", "Python 3.12", "Runs."),
        ("breaking", "Upgrading from 1.4", "Refire."),
        ("feature", None, "Glazes."),
    ]


def test_a_heading_that_commonmark_would_miss_still_opens_a_release(read):
    notes = read("1.2\n---\n- C.\n1.1\n---\n- B.\n##1.0\n- A.\n\n0.9\n~~~~~~\n- Z.\n")
    assert [len(release.entries) for release in notes.releases] == [1, 1, 1, 1]


def test_an_ambiguous_date_follows_the_others_or_is_reported(read):
    assert dates(read("## 1.1 (25/02/2024)\n- B.\n## 1.0 (01/02/2024)\n- A.\n"))["1.0"] == "2024-02-01"
    alone = read("## 1.0 (01/02/2024)\n- A.\n")
    assert dates(alone) == {"1.0": None}
    assert "the day or the month first" in alone.unplaced[0].message


def test_where_the_order_of_day_and_month_varies_the_releases_around_a_date_settle_it(read):
    text = "## 1.2 (03-20-2024)\n- C.\n## 1.1 (02-03-2024)\n- B.\n## 1.0 (25-02-2024)\n- A.\n"
    assert dates(read(text))["1.1"] == "2024-03-02"
    assert dates(read(text.replace("25-02", "25-01")))["1.1"] is None


@pytest.mark.parametrize("heading", ["Older versions", "Before 0.9", "0.x", "0.9d"])
def test_notes_under_a_heading_that_names_no_release_are_kept_and_reported(read, heading):
    notes = read(f"## 1.0\n- Kept.\n\n## {heading}\n- From the mists.\n")
    assert [rows(release) for release in notes.releases] == [
        [("other", None, "Kept."), ("other", heading, "From the mists.")]
    ]
    assert [(problem.file, problem.line) for problem in notes.unplaced] == [("CHANGES.md", 4)]


def test_text_before_the_first_release_is_reported(read):
    (problem,) = read("# Changes\n\nAll of them.\n\n## 1.0\n- Kept.\n").unplaced
    assert "`Changes` belongs to no release" in problem.message


@pytest.mark.parametrize(
    "between",
    ["- Old.\n  ## 1.0 (2024-03-05)", "```python\nfire()\n    ```\n\n## 1.0 (2024-03-05)", "**1.0 (2024-03-05)**"],
)
def test_a_slip_in_the_markup_does_not_swallow_the_older_releases(read, between):
    assert dates(read(f"## 1.1\n- New.\n\n{between}\n\n- First.\n")) == {"1.0": "2024-03-05", "1.1": None}


@pytest.mark.parametrize(
    ("lines", "date"),
    [
        (" (2024-03-05, yanked 2024-04-01)", "2024-03-05"),
        ("\nCodename Ash, released on\nMarch 5th 2024.", "2024-03-05"),
        ("\nA small one.\n\nReleased 2024-03-05", "2024-03-05"),
        ("\nSupport ends on 2024-03-05.", None),
    ],
)
def test_only_the_day_of_the_release_is_its_date(read, lines, date):
    assert dates(read(f"## 1.0{lines}\n\n- A note.\n")) == {"1.0": date}


@pytest.mark.parametrize("text", ["It fires pots.", "- :release:`1.0 <2024-03-05>`\n- :bug:`3` Shuts."])
def test_a_file_without_releases_is_refused(read, text):
    with pytest.raises(SignoteError, match="does not know this format: no heading names a release"):
        read(f"Kiln\n====\n\n{text}\n", "a.rst")


@pytest.mark.parametrize(("heading", "name"), [("0.7 to 0.8", "0.8"), ("0.7 - 0.8", "0.8"), ("5.1 - 5.3.2024", "5.1")])
def test_a_range_is_filed_under_its_end(read, heading, name):
    assert list(dates(read(f"## {heading}\n- Fires.\n"))) == [name]


def test_the_title_of_a_series_is_no_note_and_no_release_of_its_own(read):
    text = "# Version 1.5\n\nHot.\n\n## Version 1.5.0\n\n**May 2024**\n\n- Fires.\n\n### Changelog\n\nCools less.\n"
    (release,) = read(text).releases
    assert (release.name, release.highlights) == ("1.5.0", "Hot.\n\n**May 2024**")
    assert rows(release) == [("other", None, "Fires."), ("other", None, "Cools less.")]


@pytest.mark.parametrize(
    ("headings", "own"),
    [
        ("kiln 1.2, kilnlib 1.2, kilnlib 1.1, kilnlib 0.9, kiln 1.0", "1.0 1.2"),
        ("kiln 1.2, glaze 1.1, kiln 1.0", "1.0 1.2"),
        ("glaze 3.0, kiln 1.2, kiln 1.0", "1.0 1.2"),
        ("1.2, glaze 0.3, 1.0", "1.0 1.2"),
        ("kiln 1.2, kiln 1.0, oven 0.9", "0.9 1.0 1.2"),
        ("kiln 2.0, Hotfix 1.0.1, kiln 1.2, kiln 1.0", "1.0 1.0.1 1.2 2.0"),
    ],
)
def test_the_releases_of_another_package_are_left_out_and_named(read, headings, own):
    notes = read("".join(f"## {heading} (2024-03-05)\n- In {heading}.\n" for heading in headings.split(", ")))
    assert [(release.name, len(release.entries)) for release in notes.releases] == [(name, 1) for name in own.split()]
    assert len(notes.unplaced) == len(headings.split(", ")) - len(own.split())


def test_a_series_whose_first_release_is_not_out_is_no_release(read):
    assert list(dates(read("# 1.1\n## 1.1.0 (unreleased)\n- New.\n# 1.0\n## 1.0.0\n- Old.\n"))) == [
        "1.0.0",
        "unreleased",
    ]
