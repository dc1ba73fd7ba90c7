"""Markdown, its extensions and reStructuredText, as they come out of an import."""

import contextlib
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signote._internal.errors import SignoteError
from tests.support.old_notes import dates, read_at, rows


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


def test_a_pasted_bullet_is_one(read):
    (release,) = read("## 1.0\n-\xa0Fires.\n\u2022 Cools.\n").releases
    assert [entry.summary for entry in release.entries] == ["Fires.", "Cools."]
