"""A branch needs entries and claims of its own, and only for what it changes."""

import pytest

from tests.support.branches import Topic
from tests.support.library import CORE, TIMEOUT_CLAIM, WITH_TIMEOUT, entry

FIX = entry(type="fix", summary="Tidier.")
FRESH = CORE + "class Fresh:\n    def go(self, a): ...\n"


@pytest.fixture
def topic(repo):
    return Topic.start(repo)


@pytest.mark.parametrize(
    ("released", "first", "claim", "second"),
    [
        ("def f() -> int: ...", "def f() -> float: ...", "type-changed pkg.f", "def f() -> str: ..."),
        ("def f(a=1): ...", "def f(a=2): ...", "default-changed pkg.f parameter=a", "def f(a=3): ..."),
        ("def f(): ...", "def f(a=1): ...", "parameter-added pkg.f parameter=a", "def f(a): ..."),
        ("def f(a, b, c): ...", "def f(b, a, c): ...", "parameter-reordered pkg.f", "def f(c, a, b): ..."),
        (CORE, FRESH, "added pkg.Fresh", FRESH.replace("a): ...", "a, b): ...")),
        (CORE, FRESH, "added pkg.Fresh", FRESH + "    def stop(self): ...\n"),
    ],
)
def test_a_second_change_does_not_ride_on_an_earlier_claim_and_new_drafts_its_own(
    topic, released, first, claim, second
):
    topic.start_from(released)
    topic.commit(first, first=entry(claim, type="breaking"))
    topic.merge()
    topic.commit(second, fix=FIX)
    assert topic.lint() == ["undocumented-change"]
    assert topic.library.signote("new", "--summary", "Once more.").code == 0
    topic.commit()
    assert topic.lint() == topic.library.errors() == []


def test_rewording_the_earlier_entry_claims_the_second_change_and_reformatting_it_does_not(topic):
    topic.commit(FRESH, fresh=entry("added pkg.Fresh", summary="It is fresh."))
    topic.merge()
    topic.commit(
        FRESH.replace("a): ...", "a, b): ..."), fresh="# Touched.\n" + entry("added pkg.Fresh", summary="It is  fresh.")
    )
    assert topic.lint() == ["missing-entry", "undocumented-change"]
    topic.commit(fresh=entry("added pkg.Fresh", summary="It is fresh, and takes two."))
    assert topic.lint() == []


def test_an_earlier_reason_does_not_vouch_for_what_the_branch_hides(topic):
    topic.commit(vouched=entry("behavior-changed pkg.close unchecked=Tried."))
    topic.merge()
    topic.commit(CORE.replace("def close(): ...", "from otherlib import close"), fix=FIX)
    assert topic.lint() == ["hidden-api"]


def test_a_branch_that_leaves_a_claimed_change_alone_needs_no_claim(topic):
    topic.commit(WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM))
    topic.merge()
    topic.commit(WITH_TIMEOUT + "_tidied = True\n", fix=FIX)
    assert topic.lint() == []


@pytest.mark.parametrize("command", [("rm", "-q"), ("mv", "changelog/unreleased/mine.yaml")])
def test_deleting_or_renaming_an_entry_of_another_is_no_entry(topic, command):
    topic.commit(WITH_TIMEOUT, theirs=FIX, timeout=entry(TIMEOUT_CLAIM))
    topic.merge()
    topic.repo.git(command[0], "changelog/unreleased/theirs.yaml", command[1])
    topic.commit(WITH_TIMEOUT + "_tidied = True\n")
    assert topic.lint() == ["missing-entry"]


def test_an_entry_may_have_the_words_of_an_earlier_one(topic):
    topic.commit(first=FIX)
    topic.merge()
    topic.commit(CORE + "_tidied = True\n", second=FIX)
    assert topic.lint() == []


def test_reverting_a_change_along_with_its_entry_needs_no_other(topic):
    topic.commit(WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM))
    topic.merge()
    topic.repo.git("revert", "--no-edit", "HEAD^")
    assert topic.lint() == []


@pytest.mark.parametrize(
    ("file", "text", "rules"),
    [
        ("_version.py", '__version__ = version = "1.{}"\nVERSION: tuple = (1, {})\n', []),
        ("VERSION", "1.{}\n", []),
        ("_version.py", 'MIN_VERSION = "1.{}"\n', ["missing-entry"]),
        ("_version.py", 'def _f():\n    version = "1.{}"\n', ["missing-entry"]),
        ("limit.txt", "{}\n", ["missing-entry"]),
    ],
)
def test_raising_the_version_number_needs_no_entry(topic, file, text, rules):
    topic.library.write({f"src/pkg/{file}": text.replace("{}", "0")})
    topic.merge()
    topic.library.write({f"src/pkg/{file}": text.replace("{}", "1")})
    assert topic.lint() == rules
