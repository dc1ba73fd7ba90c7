"""The type and the area that a note of a changelog gets."""

import pytest

from tests.support.old_notes import rows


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


def test_a_labelled_note_above_a_list_is_no_area(read):
    (release,) = read("## 1.0\n- [bug] Two leaks:\n  - Door.\n  - Vent.\n").releases
    assert rows(release) == [("fix", None, "Two leaks:")]
