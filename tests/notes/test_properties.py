"""What holds for any text."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from packaging.version import Version

from signote._internal.config.model import DEFAULT_TYPES
from signote._internal.notes.model import Claim, Entry, Release
from signote._internal.notes.parse import parse_entry, parse_release
from signote._internal.notes.write import format_entry, format_release, slugify, unique_slug

TYPES = tuple(DEFAULT_TYPES)
SIGNS = [*"#:-[]{}&*!|>'\"%@`,?\\~ \t\n", ": ", " #", "- ", "\n  ", "\n\n", "---", "a", "Text", "1", "null", "\u2028"]
KEYS = [
    "\ntype: ",
    "\nsummary: ",
    "\napi:\n  - change: ",
    "\n    symbol: ",
    "\n    default: ",
    "\nissues: ",
    "\ndate: ",
]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

tricky = st.lists(st.sampled_from(SIGNS), min_size=1).map("".join)
texts = (st.text() | tricky).map(lambda text: text.lstrip("\n").rstrip()).filter(bool)
literals = st.recursive(
    st.none() | st.integers() | st.text() | tricky, lambda inner: st.lists(inner) | st.tuples(inner)
)
expressions = literals.map(repr) | st.sampled_from(
    ["lambda x: x", "{'a': 1}", "a if b else c", "~0", "{1, 2}", "{**a}"]
)
files = st.binary() | st.lists(st.sampled_from([*SIGNS, *KEYS, "fix", "added"])).map(lambda p: "".join(p).encode())


def parse(data):
    return parse_entry(data, "slug.yaml", "slug", TYPES)


@seeded
@given(texts, texts, expressions, st.lists(texts.map(str.strip).filter(lambda name: name[0] != "@"), max_size=1))
def test_an_entry_reads_back_equal(summary, details, default, authors):
    claim = Claim("parameter-added", "pkg.f", "**options", default=default, unchecked=summary.strip())
    entry = Entry("slug", "fix", summary, details, claims=(claim,), issues=("1", "A-2"), authors=tuple(authors))
    assert parse(format_entry(replace(entry, comment=details)).encode())[0] == entry


@seeded
@given(texts, st.dates(), st.booleans(), st.sampled_from([None, "", "It lost data: use 1.2.1."]))
def test_a_release_reads_back_equal(highlights, date, complete, yanked):
    blank = Release(Version("2.10"), "changelog/2.10")
    release = replace(
        blank, date=date, previous=Version("2.1"), highlights=highlights, complete=complete, yanked=yanked
    )
    assert parse_release(format_release(release).encode(), "release.yaml", blank)[0] == release


@seeded
@given(files)
def test_any_bytes_give_an_entry_or_a_problem_at_a_line_of_the_file(data):
    entry, problems = parse(data)
    assert problems or entry.summary
    problems = [*problems, *parse_release(data, "release.yaml", Release(Version("1"), "1"))[2]]
    assert all(1 <= problem.line <= len(data.splitlines()) + 1 and problem.fix for problem in problems)


@seeded
@given(tricky.map(str.split).filter(bool).map(" ".join))
def test_a_typed_summary_is_read_or_gets_a_correction_that_can_be_read(typed):
    summary = f"A{typed}z"
    entry, problems = parse(f"type: fix\nsummary: {summary}\n".encode())
    if problems:
        entry, problems = parse(problems[0].fix.replace("write it as", "type: fix").encode())
    assert problems == []
    assert entry.summary == summary or re.match(
        rf"{re.escape(entry.summary)} #+ ", summary
    )  # What follows is a comment.


@seeded
@given(st.text())
def test_a_slug_is_a_short_and_plain_file_name(text):
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{0,47}", slugify(text))


@pytest.mark.parametrize(
    ("text", "slug"),
    [("`send` doesn't block: see #12", "send-doesnt-block-see-12"), ("Café", "cafe-2"), ("Release", "release-entry")],
)
def test_a_new_slug_is_neither_taken_nor_reserved(text, slug):
    assert unique_slug(text, {"cafe"}) == slug
