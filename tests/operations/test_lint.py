"""What a branch is blamed for."""

import json

import pytest

from signote._internal.history import snapshots
from signote._internal.operations.branch import histories
from tests.support.archives import wheel
from tests.support.branches import Topic
from tests.support.library import CORE, SEND, TIMEOUT_CLAIM, WITH_TIMEOUT, Library, entry

FIX = entry(type="fix")
TIDIED = CORE + "_tidied = True\n"


@pytest.fixture
def topic(repo):
    return Topic.start(repo)


def test_a_branch_with_its_entry_passes(topic):
    topic.commit(WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM))
    assert topic.lint() == []


def test_uncommitted_and_untracked_work_counts(topic):
    topic.library.code(WITH_TIMEOUT)
    assert topic.lint() == ["missing-entry", "undocumented-change"]
    topic.library.entries(timeout=entry(TIMEOUT_CLAIM))
    assert topic.lint() == ["untracked-entry"]
    topic.repo.git("add", "changelog")
    assert topic.lint() == []


def test_no_filter_that_git_is_configured_with_runs(topic, tmp_path):
    topic.repo.commit({".gitattributes": "*.py filter=mark\n"})
    topic.repo.git("config", "filter.mark.clean", f"touch '{tmp_path / 'ran'}'; cat")
    topic.repo.git("config", "filter.mark.required", "true")
    topic.library.code(CORE.replace("3", "4"))
    assert topic.lint() == ["missing-entry", "undocumented-change"]
    assert not (tmp_path / "ran").exists()


def test_a_branch_off_a_base_that_fails_check_is_blamed_only_for_its_own(topic):
    topic.commit(WITH_TIMEOUT, wrong=entry("added pkg.close"), broken="type: [")
    topic.merge()
    topic.commit("\n\n" + WITH_TIMEOUT, fix=FIX, wrong="# Moved down a line.\n" + entry("added pkg.close"))
    assert topic.lint() == []
    topic.commit(WITH_TIMEOUT + "def flush(): ...\n")
    assert topic.lint() == ["undocumented-change"]


def test_a_branch_that_takes_a_change_back_must_take_its_entry_too(topic):
    topic.commit(WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM))
    topic.merge()
    topic.commit(CORE, undo=entry(type="internal"))
    assert topic.lint() == ["false-claim"]
    for slug in ("timeout", "undo"):
        (topic.library.root / f"changelog/unreleased/{slug}.yaml").unlink()
    assert topic.lint() == []


def test_a_branch_that_deletes_a_released_entry_is_blamed(topic):
    topic.library.release("1.1.0", WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM))
    topic.merge()
    (topic.library.root / "changelog/1.1.0/timeout.yaml").unlink()
    assert topic.lint() == ["undocumented-change"]


def test_a_release_branch_inherits_the_findings_of_the_entries_that_it_moves(topic):
    topic.commit(close=entry("deprecated pkg.close"))
    topic.merge()
    (topic.library.root / "changelog/unreleased/close.yaml").unlink()
    topic.library.release("1.1.0", CORE + "__version__ = '1.1.0'\n", close=entry("deprecated pkg.close"))
    assert topic.lint() == []


def test_a_branch_that_adds_to_a_shipped_release_is_warned_but_not_one_that_corrects_it(topic):
    topic.library.entries("1.0.0", hang=FIX)
    assert topic.lint() == ["late-entry"]
    topic.merge()
    topic.library.entries("1.0.0", hang=entry(type="fix", summary="Reworded."))
    assert topic.lint() == []


def test_a_branch_that_changes_the_configuration_reads_the_base_with_it(topic):
    topic.library.configure('rules = { undocumented-change = "off" }')
    topic.commit(WITH_TIMEOUT)
    topic.merge()
    topic.library.configure("")
    assert topic.lint() == []


def test_a_branch_that_mends_a_broken_base_gets_all_findings(topic):
    topic.library.entries("1.0.0", wrong=entry("added pkg.flush"))
    topic.commit(WITH_TIMEOUT + "def broken(:\n", empty="")
    topic.merge()
    topic.commit(WITH_TIMEOUT, fix=FIX)
    assert topic.lint() == ["invalid-entry", "undocumented-change", "unknown-symbol"]
    assert "base's code cannot be read" in topic.library.signote("lint").out


def test_a_branch_that_breaks_the_code_still_hears_of_its_own_bad_entries(topic):
    topic.commit(theirs="")
    topic.merge()
    topic.commit("def broken(:\n", ours="")
    result = topic.library.signote("lint")
    assert (result.code, result.out) == (2, "")
    assert "__init__.py:1" in result.err and "ours.yaml" in result.err and "theirs.yaml" not in result.err


def test_a_branch_that_mends_a_damaged_snapshot_can_be_linted(topic):
    topic.library.write({"changelog/1.0.0/api.txt": "damaged"})
    topic.merge()
    topic.library.snapshot("1.0.0")
    topic.commit(WITH_TIMEOUT, fix=FIX)
    assert topic.lint() == ["undocumented-change"]


def test_an_earlier_entrys_pattern_covers_a_branch_only_if_the_branch_edits_it(topic):
    pattern = entry("parameter-added pkg.* parameter=timeout")
    topic.commit(WITH_TIMEOUT, timeout=pattern)
    topic.merge()
    topic.commit(WITH_TIMEOUT.replace("close()", "close(timeout=None)"), fix=FIX)
    assert (topic.library.errors(), topic.lint()) == ([], ["undocumented-change"])
    topic.commit(timeout=pattern + "prs: [2]\n")
    assert topic.lint() == []


def test_in_an_incomplete_cycle_a_branch_owes_claims_for_its_own_changes_alone(topic):
    topic.commit(WITH_TIMEOUT, release="previous: 1.0.0\ncomplete: false\n")
    topic.merge()
    topic.commit(WITH_TIMEOUT + "def flush(): ...\n")
    assert (topic.library.errors(), topic.lint()) == ([], ["missing-entry", "undocumented-change"])
    topic.commit(flush=entry("added pkg.flush"))
    assert topic.lint() == []


def test_a_branch_owes_no_claim_for_an_earlier_alias_when_it_removes_another(topic):
    topic.commit(CORE + "shut = close\n", release="previous: 1.0.0\ncomplete: false\n")
    topic.merge()
    topic.commit(SEND + "def shut(): ...\n", close=entry("removed pkg.close", type="breaking", migration="Use `shut`."))
    assert topic.lint() == []


def test_before_any_release_a_branch_is_compared_with_the_merge_base(repo):
    topic = Topic.start(repo, is_released=False)
    topic.commit(first=entry("added pkg.send"))
    topic.merge()
    topic.commit(WITH_TIMEOUT, close=entry("added pkg.close"))
    assert topic.lint() == ["undocumented-change"]
    topic.commit(SEND, close=entry("removed pkg.close"))
    assert topic.lint() == ["unmarked-break"]
    topic.commit("", close=entry("removed pkg.close", "removed pkg.send", type="breaking"))
    assert topic.lint() == ["unknown-symbol"]


def test_the_branch_that_brings_the_package_can_be_linted(repo):
    repo.commit({"README.md": "Soon.\n"})
    repo.git("checkout", "-q", "-b", "topic")
    topic = Topic(repo, Library.create(repo.root))
    topic.commit(send=entry("added pkg.send"))
    assert topic.lint() == []


@pytest.mark.parametrize(
    ("file", "rules"),
    [
        ("src/pkg/_data/table.csv", ["missing-entry"]),
        ("src/pkg/_vendor/six.py", []),
        ("src/pkg/tests/test_send.py", []),
        ("src/pkg/__init__.py~", []),
        ("src/pkg/.DS_Store", []),
        ("src/pkg.pyc", []),
        ("src/pkg_tools/make.py", []),
        ("README.md", []),
    ],
)
def test_only_the_packages_own_source_needs_an_entry(topic, file, rules):
    topic.library.configure('exempt = { paths = ["src/pkg/_vendor"] }')
    topic.merge()
    topic.library.write({file: "x = 1\n", "changelog/unreleased/README.md": "Entries go here.\n"})
    assert topic.lint() == rules


@pytest.mark.parametrize("forge", ["github label", "github author", "gitlab label", "git author"])
def test_labels_and_bots_are_exempt_from_missing_entry_but_not_from_the_api_rules(topic, tmp_path, monkeypatch, forge):
    topic.library.configure('exempt = { labels = ["No Changelog"], authors = ["tidy[bot]"] }')
    topic.merge()
    topic.library.code(TIDIED)
    assert topic.lint() == ["missing-entry"]
    events = {"github label": {"labels": [{"name": "no changelog"}]}, "github author": {"user": {"login": "tidy[bot]"}}}
    if forge in events:
        (tmp_path / "event.json").write_text(json.dumps({"pull_request": events[forge]}))
        monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))
    else:
        monkeypatch.setenv(
            *("GIT_AUTHOR_NAME", "tidy[bot]")
            if forge == "git author"
            else ("CI_MERGE_REQUEST_LABELS", "bug,No Changelog")
        )
    topic.commit()
    assert topic.lint() == []
    topic.commit(WITH_TIMEOUT)
    assert topic.lint() == ["undocumented-change"]


def test_built_wheels_stand_in_for_both_sides_and_one_alone_gets_a_warning(topic, tmp_path):
    built = {"old": CORE + "GENERATED = 1\n", "new": WITH_TIMEOUT + "GENERATED = 1\n"}
    for version, code in enumerate(built.values()):
        (tmp_path / f"pkg-{version}-py3-none-any.whl").write_bytes(wheel({"pkg/__init__.py": code}))
    old, new = sorted(tmp_path.glob("*.whl"))
    topic.commit(timeout=entry(TIMEOUT_CLAIM))
    assert topic.lint("--source", new, "--base-source", old) == []
    result = topic.library.signote("lint", "--source", new)
    assert ("GENERATED" in result.out, "source tree" in result.err) == (True, True)


def test_a_branch_pays_neither_for_releases_that_it_left_alone_nor_for_a_base_that_it_does_not_need(topic, monkeypatch):
    topic.library.release("1.1.0", WITH_TIMEOUT)
    topic.library.release("1.2.0", WITH_TIMEOUT + "def flush(): ...\n")
    topic.merge()
    parsed, parse = [], snapshots.parse_snapshot
    monkeypatch.setattr(
        snapshots, "parse_snapshot", lambda *given, **how: parsed.append(given[1]) or parse(*given, **how)
    )
    topic.commit(WITH_TIMEOUT, fix=FIX)
    assert (topic.lint(), parsed) == (
        ["removed-without-deprecation", "undocumented-change"],
        ["changelog/1.2.0/api.txt"],
    )
    monkeypatch.delattr(histories, "source_at")
    topic.commit(WITH_TIMEOUT + "def flush(): pass\n")
    assert topic.lint() == []


@pytest.mark.parametrize(
    ("code", "needs_entry"),
    [
        ('# A note.\n"""Sending."""\ndef send(\n    data,\n):\n    """Sends."""\n    return (data + "x")\n', False),
        ("def send(data):\r\n\treturn data + u'x'  # type: ignore\r\n", False),
        ("def send(data):\n    return data + 'y'\n", True),
        ("@timed\ndef send(data):\n    return data + 'x'\n", True),
        ("def send(data):\n    return data + b'x'\n", True),
        ("import os\ndef send(data):\n    return data + 'x'\n", True),
    ],
)
def test_only_a_change_of_meaning_needs_an_entry(topic, code, needs_entry):
    topic.start_from("def send(data):\n    return data + 'x'\n")
    topic.commit(code)
    assert topic.lint() == ["missing-entry"] * needs_entry
