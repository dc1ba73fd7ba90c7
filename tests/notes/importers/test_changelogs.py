"""Changelogs in one file. The notes are about an invented package."""

import contextlib
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signote._internal.config.model import Links, Project
from signote._internal.errors import SignoteError
from signote._internal.notes.importers.read import read_old_notes

LINKS = Links(issue="https://example.com/kiln/issues/{id}", pr="https://example.com/kiln/pull/{id}")


def read_at(folder, text, name):
    (folder / name).write_text(dedent(text), encoding="utf-8")
    return read_old_notes(folder / name, Project("kiln", folder, "kiln", "kiln", "kiln", "", links=LINKS))


@pytest.fixture
def read(tmp_path):
    return lambda text, name="CHANGES.md": read_at(tmp_path, text, name)


def dates(notes):
    return {release.name: release.date and str(release.date) for release in notes.releases}


def rows(release):
    return [(entry.type, entry.area, entry.summary) for entry in release.entries]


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


@pytest.mark.parametrize(("host", "prs"), [("example.com", ("12",)), ("example.org", ())])
def test_links_that_open_a_note_go_behind_its_text(read, host, prs):
    request, commit = f"[#12](https://{host}/kiln/pull/12)", "[`fe05730`](https://example.com/kiln/commit/fe05730)"
    (entry,) = read(f"## 1.0\n- {request} {commit} - Fix the door.\n").releases[0].entries
    assert (entry.type, entry.summary, entry.prs) == ("fix", "Fix the door.", prs)
    assert entry.details == (commit if prs else f"{request} {commit}")


def test_headings_give_types_and_a_bullet_that_only_names_an_area_gives_the_area(read):
    (release,) = read("""\
        # Release 2.0.0 [YANKED]

        The kiln was rebuilt.

        ## Breaking Changes

        *   `kiln.glaze`:

            *   Glazes dry first.
                *   Matte ones take longer.
        *   N/A

        ## Bug Fixes and Other Changes

        *   Shelves
            * Stay level.

        **Packaging**
        - Ships wheels.

        ## Thanks to our Contributors

        someone, someone-else
    """).releases
    assert (release.highlights, release.yanked) == ("The kiln was rebuilt.", "")
    assert rows(release) == [
        ("breaking", "kiln.glaze", "Glazes dry first."),
        ("other", "Bug Fixes and Other Changes / Shelves", "Stay level."),
        ("other", "Bug Fixes and Other Changes / Packaging", "Ships wheels."),
    ]
    assert release.entries[0].details == "- Matte ones take longer."
    assert release.contributors == ("someone", "someone-else")
    assert [entry.slug for entry in release.entries] == sorted(entry.slug for entry in release.entries)


def test_a_statement_in_bold_or_in_a_heading_is_not_lost_for_want_of_notes_below(read):
    (release,) = read(
        "## 1.0\n**Coal is out**\n### This was the last wood firing\n### Fixed\n### Added\n- Gas.\n"
    ).releases
    assert release.highlights == "**Coal is out**"
    assert [entry.summary for entry in release.entries] == ["This was the last wood firing", "Gas."]


def test_code_and_links_survive_and_comments_do_not(read):
    (release,) = read("""\
        ## 1.0
        - Added a [timer][guide] for `[guide]`. <!-- check this -->

          ```python
          # 2.0
          fire(hours=2)  # <!-- stays -->
          ```

        [guide]: https://example.com/guide
    """).releases
    (entry,) = release.entries
    assert entry.summary == "Added a [timer](https://example.com/guide) for `[guide]`."
    assert entry.details == "```python\n# 2.0\nfire(hours=2)  # <!-- stays -->\n```"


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


@pytest.mark.parametrize("sign", [":", " -"])
def test_references_that_open_a_note_become_issues(read, sign):
    (entry,) = read(f"## 1.0\n- #1, {{pr}}`2`{sign} Fix the vent.\n").releases[0].entries
    assert (entry.type, entry.summary, entry.issues, entry.prs) == ("fix", "Fix the vent.", ("1",), ("2",))


def test_the_directives_of_the_changelog_extension_give_a_date_and_notes(read):
    text = """\
        1.0
        ===

        .. changelog::
            :released: March 5, 2024

            .. change::
                :tags: bug
                :tickets: 7

                The door shuts.
    """
    notes = read(text, "CHANGES.rst")
    (entry,) = notes.releases[0].entries
    assert dates(notes) == {"1.0": "2024-03-05"}
    assert (entry.type, entry.summary, entry.issues) == ("fix", "The door shuts.", ("7",))


def test_a_paragraph_too_long_for_docutils_is_kept_as_it_is(read):
    paragraph = "A" + " *pot" * 20_000
    assert read(f"1.0\n===\n\n{paragraph}\n", "CHANGES.rst").releases[0].highlights == paragraph


@pytest.mark.parametrize("text", ["It fires pots.", "- :release:`1.0 <2024-03-05>`\n- :bug:`3` Shuts."])
def test_a_file_without_releases_is_refused(read, text):
    with pytest.raises(SignoteError, match="does not know this format: no heading names a release"):
        read(f"Kiln\n====\n\n{text}\n", "a.rst")


def test_restructured_text_becomes_markdown(read, tmp_path):
    (tmp_path / "secret").write_text("Private words.")
    text = """\
        =======
        History
        =======

        `1.1`_ (2024-03-05)
        ~~~~~~~~~~~~~~~~~~~

        Bugfixes
        ^^^^^^^^

        - ``fire`` and :meth:`~kiln.Kiln.cool` follow the `guide`_ for __init__. (:issue:`7`)

          .. code-block:: python
             :caption: Cooling

             kiln.cool()

          - **Even** `here <https://example.com/here>`__::

              $ kiln cool

        .. versionadded:: 1.1
           A thermometer.

        .. include:: secret

        .. _guide: https://example.com/guide
    """
    (release,) = read(text, "HISTORY.rst").releases
    (entry,) = release.entries
    assert (release.name, entry.type, entry.issues) == ("1.1", "fix", ("7",))
    assert entry.summary == r"`fire` and `kiln.Kiln.cool` follow the [guide](https://example.com/guide) for \_\_init__."
    assert entry.details == dedent("""\
        ```python
        kiln.cool()
        ```

        - **Even** [here](https://example.com/here):

          ```
          $ kiln cool
          ```

        > **Added:** 1.1
        > A thermometer.""")


def test_sloppy_lists_in_restructured_text_keep_their_items_whole(read):
    text = "1.0\n---\n\nFixes:\n- One that\n runs short.\n- One that\n     runs far::\n\n       - code\n        stays\n"
    assert [(entry.type, entry.summary, entry.details) for entry in read(text, "NEWS.rst").releases[0].entries] == [
        ("fix", "One that\nruns short.", None),
        ("fix", "One that\nruns far:", "```\n- code\n stays\n```"),
    ]


def test_a_note_that_leaves_it_to_its_heading_to_say_removed_keeps_that_word(read):
    notes = read("## 1.0\n### Removed\n- Wood firing.\n- Dropped coal.\n")
    assert rows(notes.releases[0]) == [("breaking", "Removed", "Wood firing."), ("breaking", None, "Dropped coal.")]


@pytest.mark.parametrize(
    ("heading", "type", "area"),
    [
        ("Backwards incompatible changes in 2.0", "breaking", None),
        ("Breaking changes to the way that shelves are stacked", "breaking", ...),
        ("Features deprecated in 2.0", "deprecation", None),
        ("Features removed in 2.0", "breaking", "Removed"),
        ("What's new in Kiln 2.0", "feature", None),
        ("Expired deprecations", "breaking", ...),
        ("Removal of prior version deprecations/changes", "breaking", ...),
        ("Deprecations and Removals", "deprecation", None),
        ("Upcoming breaking changes", "deprecation", ...),
        ("Upgrade notes", "breaking", ...),
        ("Upgrades", "other", ...),
        ("Dependency upgrades", "other", ...),
        ("Migrations", "other", ...),
        ("Non-breaking changes", "other", None),
        ("Bug fixes and other changes", "other", ...),
        ("Improvements & Fixes", "other", ...),
        ("Door and vent fixes", "fix", ...),
        ("Fixes for Python 3.12", "fix", ...),
        ("Contributor-facing changes", "other", ...),
        ("Maintenance and upkeep improvements", "other", ...),
    ],
)
def test_a_heading_keeps_its_meaning(read, heading, type, area):
    notes = read(f"# 2.0\n## {heading}\n- Coal.\n")
    assert (rows(notes.releases[0]), notes.unplaced) == ([(type, heading if area is ... else area, "Coal.")], ())


@pytest.mark.parametrize(
    ("outer", "inner", "type"),
    [
        ("Breaking changes", "Security", "breaking"),
        ("Minor features", "Security", "feature"),
        ("What's new in 2.0", "Expired deprecations", "breaking"),
        ("What's new in 2.0", "Fixes and other changes", "other"),
    ],
)
def test_a_kind_below_another_is_a_topic_or_a_section_of_its_own(read, outer, inner, type):
    (release,) = read(f"# 2.0\n## {outer}\n### {inner}\n- Locks.\n").releases
    assert rows(release) == [(type, inner, "Locks.")]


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


@pytest.mark.parametrize(
    ("typed", "markdown"),
    [
        (":::{warning}\nHot.\n:::", "> **Warning:**\n> Hot."),
        ("```{admonition} Mind\n:class: tip\nHot.\n```", "> **Mind**\n> Hot."),
        ('!!! note "Gloves"\n\n    Hot.\n\n    Very.', "> **Note:** Gloves\n>\n> Hot.\n>\n> Very."),
        ("/// tip | Gloves\nHot.\n///", "> **Tip:** Gloves\n> Hot."),
        ("> [!CAUTION]\n> Hot.", "> **Caution:**\n> Hot."),
        ("```{image} https://example.com/k.png\n:alt: A kiln\n```", "![A kiln](https://example.com/k.png)"),
        ('<small><a href="https://example.com">All <b>of</b> it</a></small>', "[All **of** it](https://example.com)"),
        ("!!! Mind the door !!!", ...),
        ("[Download](https://example.com)", ...),
        ("A <b> tag, and `<small>x</small>`.", ...),
        ("```\n!!! note\n{{ header }}\n```", ...),
    ],
)
def test_what_site_builders_add_to_markdown_comes_out_clean(read, typed, markdown):
    (release,) = read(f"## 1.0\n\n{typed}\n\n- Fires.\n").releases
    assert (release.highlights, rows(release)) == (typed if markdown is ... else markdown, [("other", None, "Fires.")])


def test_placeholders_are_left_out_and_named(read):
    notes = read("1.0\n===\n\n{{ header }}\n\n- Fires.\n\nAuthors\n-------\n\n.. contributors:: v0..v1\n", "a.rst")
    (release,) = notes.releases
    assert (release.highlights, release.contributors, rows(release)) == (None, (), [("other", None, "Fires.")])
    assert [problem.line for problem in notes.unplaced] == [4, 11]


def test_anonymous_links_find_their_targets(read):
    text = "1.1\n===\n\n- See `one`__.\n\n1.0\n===\n\n- See two__.\n\n.. __: https://example.com/1\n__ https://example.com/2\n"
    assert [release.entries[0].summary for release in read(text, "a.rst").releases] == [
        "See [two](https://example.com/2).",
        "See [one](https://example.com/1).",
    ]


@pytest.mark.parametrize(("heading", "name"), [("0.7 to 0.8", "0.8"), ("0.7 - 0.8", "0.8"), ("5.1 - 5.3.2024", "5.1")])
def test_a_range_is_filed_under_its_end(read, heading, name):
    assert list(dates(read(f"## {heading}\n- Fires.\n"))) == [name]


PIECES = [
    *("\n## 1.0\n", "\n2.0 (2024-02-30)\n---\n", "\n### Fixed\n", "\n# Unreleased\n", "\n# Older\n"),
    *("\n", "\n\n", "  ", "\t", "- ", "* ", "1. ", ">", "===", "::", ".. ", "note"),
    *("`", "``", "```", "**", "_", "|", ":func:", "{pr}", "[", "](", ")", "#1", "<!--"),
]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40), st.sampled_from(["a.md", "a.rst", "NEWS"]))
def test_any_text_is_imported_or_refused(tmp_path_factory, pieces, name):
    with contextlib.suppress(SignoteError):
        notes = read_at(tmp_path_factory.getbasetemp(), "1.5\n===\n" + "".join(pieces), name)
        assert all(entry.summary and entry.slug for release in notes.releases for entry in release.entries)


def test_a_note_that_is_only_an_emoji_is_kept(read):
    (release,) = read("## 1.0\n\n- \U0001f389\n- ...\n- \U0001f525\n").releases
    assert [entry.summary for entry in release.entries] == ["\U0001f389", "\U0001f525"]


def test_each_changelog_directive_with_a_version_is_a_release(read):
    text = """\
        1.0 Changelog
        =============

        .. changelog::
            :version: 1.0.2

            .. change::
                :tags: usecase

                Takes gas.

        .. changelog::
            :version: 1.0.1p1
            :released: March 5, 2024

            .. change::
                :tags: door, bug
                :tickets: 7, 8
                :versions: 2.0

                It shuts:

                * at night
    """
    notes = read(text, "CHANGES.rst")
    (entry,), (coming,) = (release.entries for release in notes.releases)
    assert dates(notes) == {"1.0.1.post1": "2024-03-05", "unreleased": None}
    assert (entry.type, entry.summary, entry.issues) == ("fix", "[door] It shuts:", ("7", "8"))
    assert (entry.details, coming.type) == ("- at night\n\nVersions: 2.0", "feature")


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
    ("section", "note", "type", "summary"),
    [
        ("Door", "|Fix| Shuts.", "fix", "Shuts."),
        ("Door", "|MajorFeature| |API| Shuts.", "feature", "[API] Shuts."),
        ("Door", "|API| `kiln.shut` is deprecated.", "deprecation", "[API] `kiln.shut` is deprecated."),
        ("Door", "Shuts. |Efficiency|", "performance", "Shuts."),
        ("Changes", "[Bug] Shuts.", "fix", "Shuts."),
        ("Changes", "feat(door): Shuts.", "feature", ...),
        ("Added", "|Fix| Shuts.", "fix", "Shuts."),
        ("Breaking changes", "|Fix| Shuts.", "breaking", "[Fix] Shuts."),
        ("Fixed", "[docs] Shuts.", "fix", ...),
        ("Door", "[Linux] Shuts on `x` [fix] too.", "other", ...),
    ],
)
def test_a_type_that_a_note_states_is_kept(read, section, note, type, summary):
    (entry,) = read(f"1.0\n===\n\n{section}\n{'-' * 20}\n\n- {note}\n", "a.rst").releases[0].entries
    assert (entry.type, entry.summary) == (type, note if summary is ... else summary)


@pytest.mark.parametrize(
    "badge", ["![Fix](a.svg)", "![](https://example.com/badge/-Bug_fix-red)", '<img src="a.svg" alt="fix">', "![][fix]"]
)
def test_a_picture_may_state_the_type(read, badge):
    (release,) = read(f"## 1.0\n- {badge} Shuts.\n\n[fix]: https://example.com/fix.svg\n").releases
    assert rows(release) == [("fix", None, "Shuts.")]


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


def test_a_series_whose_first_release_is_not_out_is_no_release(read):
    assert list(dates(read("# 1.1\n## 1.1.0 (unreleased)\n- New.\n# 1.0\n## 1.0.0\n- Old.\n"))) == [
        "1.0.0",
        "unreleased",
    ]


def test_notes_after_a_word_of_thanks_are_no_people(read):
    (release,) = read("## 1.0\nThanks to all contributors!\n\n- Add Gas\n- Faster cooling\n").releases
    assert (len(release.entries), release.contributors) == (2, ())


def test_a_labelled_note_above_a_list_is_no_area(read):
    (release,) = read("## 1.0\n- [bug] Two leaks:\n  - Door.\n  - Vent.\n").releases
    assert rows(release) == [("fix", None, "Two leaks:")]


def test_a_pasted_bullet_is_one(read):
    (release,) = read("## 1.0\n-\xa0Fires.\n\u2022 Cools.\n").releases
    assert [entry.summary for entry in release.entries] == ["Fires.", "Cools."]


def test_a_line_that_marks_empty_sections_also_goes_where_someone_forgot_it(read):
    (release,) = read("## 1.0\n### Added\nNo changes.\n### Fixed\nNo changes.\n- Shuts.\n").releases
    assert (release.highlights, rows(release)) == (None, [("fix", None, "Shuts.")])
