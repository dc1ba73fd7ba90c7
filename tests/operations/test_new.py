import os
import pty
import subprocess
import sys

import pytest

from tests.support.branches import Topic
from tests.support.library import CLOSE, CORE, SEND, TIMEOUT_CLAIM, WITH_TIMEOUT, Library, entry

FLUSH = "def flush(): ...\n"


@pytest.fixture
def library(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0.0")
    return library


def new(library, *arguments):
    result = library.signote("new", *arguments)
    assert result.code == 0, result.err
    (written,) = (e for e in library.history().changelog.unreleased.entries if e.file == result.out.strip())
    return written


def test_the_missing_claims_are_filled_in_and_the_summary_is_kept_as_typed(library):
    library.code(WITH_TIMEOUT + FLUSH)
    summary = "`send` times out: see #12, and `flush`."
    written = new(library, "--type", "Feat", "--summary", summary, "--area", "Sending")
    assert (written.type, written.summary, written.area) == ("feature", summary, "Sending")
    assert [(claim.symbol, claim.default) for claim in written.claims] == [("pkg.flush", None), ("pkg.send", "None")]
    assert library.findings() == []


def test_what_an_entry_covers_is_not_claimed_again(library):
    library.code(WITH_TIMEOUT + FLUSH)
    library.entries(timeout=entry(TIMEOUT_CLAIM))
    assert [claim.symbol for claim in new(library).claims] == ["pkg.flush"]


@pytest.mark.parametrize("symbol", ["pkg.io", "p.io.*", "pkg.io.flush()"])
def test_symbol_picks_some_of_the_changes(library, symbol):
    library.configure('alias = "p"')
    library.release("1.1.0", {"__init__.py": CORE, "io.py": ""})
    library.code({"__init__.py": WITH_TIMEOUT, "io.py": FLUSH})
    assert [claim.symbol for claim in new(library, "--symbol", symbol).claims] == ["p.io.flush"]


@pytest.mark.parametrize(
    ("arguments", "advice"), [(["--symbol", "pkg.sned"], "pkg.send"), (["--type", "fixx"], "`fix`")]
)
def test_a_misspelt_argument_writes_nothing(library, arguments, advice):
    library.code(WITH_TIMEOUT)
    result = library.signote("new", *arguments)
    assert (result.code, advice in result.err) == (2, True)
    assert library.history().changelog.unreleased.entries == ()


@pytest.mark.parametrize(
    ("code", "type", "slug"),
    [
        (SEND, "breaking", "close-removed"),
        (WITH_TIMEOUT, "feature", "send-timeout-added"),
        ("import warnings\n@warnings.deprecated('')\n" + CORE, "deprecation", "send-deprecated"),
        (CORE, "fix", "fix"),
    ],
)
def test_type_and_slug_are_proposed_and_the_placeholder_fails_the_check(library, code, type, slug):
    library.code(code)
    written = new(library)
    assert (written.type, written.slug) == (type, slug)
    assert library.errors() == ["invalid-entry"]


def test_a_slug_is_taken_by_any_release_and_by_a_file_that_cannot_be_read(library):
    library.entries("1.0.0", tidy=entry())
    library.entries(**{"tidy-2": "["})
    assert new(library, "--summary", "Tidy.").slug == "tidy-3"


def test_a_break_under_another_type_needs_a_migration(library):
    library.code(SEND)
    result = library.signote("new", "--type", "other", "--summary", "Less.")
    assert "breaks callers" in result.err
    (library.root / result.out.strip()).unlink()
    new(library, "--type", "other", "--summary", "Less.", "--migration", "Just let go.")
    assert library.errors() == []


def test_the_path_is_printed_from_the_current_folder(library, signote):
    assert signote("new", "--summary", "A fix.", cwd=library.root / "src").out == "../changelog/unreleased/a-fix.yaml\n"


def test_before_any_release_the_branchs_changes_are_drafted(repo):
    topic = Topic.start(repo, is_released=False)
    topic.commit(WITH_TIMEOUT)
    assert len(new(topic.library, "--summary", "Sending can time out.").claims) == 1
    topic.commit()
    assert topic.lint() == []


def test_a_change_that_only_an_earlier_entrys_pattern_covers_is_drafted(repo):
    topic = Topic.start(repo)
    topic.commit(WITH_TIMEOUT, timeout=entry("parameter-added pkg.* parameter=timeout"))
    topic.merge()
    topic.commit(WITH_TIMEOUT.replace("close()", "close(timeout=None)"))
    assert [claim.symbol for claim in new(topic.library, "--summary", "Closing can time out.").claims] == ["pkg.close"]


def test_a_link_cannot_lead_the_entry_out_of_the_project(tmp_path):
    library = Library.create(tmp_path / "project")
    (tmp_path / "outside").mkdir()
    (library.root / "changelog").symlink_to(tmp_path / "outside")
    assert library.signote("new", "--summary", "A fix.").code == 2
    assert list((tmp_path / "outside").iterdir()) == []


@pytest.mark.parametrize(
    ("typed", "summary", "migration"),
    [("\nNo closing.\nJust let go.\n", "No closing.", "Just let go."), ("\n\n", "From the editor.", None)],
)
def test_on_a_terminal_it_asks_or_opens_the_editor(library, tmp_path, typed, summary, migration):
    library.code(SEND)
    editor = tmp_path / "editor"
    editor.write_text("#!/bin/sh\nsed -i.bak 's/TODO.*/From the editor./' \"$1\"\n")
    editor.chmod(0o755)
    keyboard, terminal = pty.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "wb") as screen:
        keys.write(typed.encode())
        command, environment = [sys.executable, "-m", "signote", "new"], {**os.environ, "EDITOR": str(editor)}
        subprocess.run(
            command,
            cwd=library.root,
            env=environment,
            stdin=screen,
            stdout=screen,
            stderr=screen,
            check=True,
            timeout=60,
        )
    (written,) = library.history().changelog.unreleased.entries
    assert (written.type, written.summary, written.migration) == ("breaking", summary, migration)


@pytest.mark.parametrize(
    ("code", "proposal"),
    [
        (
            CORE + 'def flush():\n    """Sends what is\n    waiting. Then returns."""',
            "New `pkg.flush`: Sends what is waiting.",
        ),
        (
            CLOSE
            + 'def send(data, retries=3, wait=0):\n    """Sends.\n\n    Args:\n        wait: Seconds to wait\n    """',
            "`pkg.send` takes `wait`: Seconds to wait.",
        ),
    ],
)
def test_the_docstring_gives_a_summary_that_still_has_to_be_accepted(library, code, proposal):
    library.code(code)
    assert new(library).summary == f"TODO: {proposal}"
    assert library.errors() == ["invalid-entry"]


def test_a_claim_gets_the_replacement_and_the_removal_that_source_names(library):
    marker = "from warnings import deprecated\n@deprecated('Use `send`. It will be removed in 2.10.')\n"
    library.code(SEND + marker + CLOSE)
    (claim,) = new(library, "--summary", "No need to close.").claims
    assert (claim.change, claim.replacement, claim.removal) == ("deprecated", "pkg.send", "2.10")


def test_issues_pull_requests_and_authors_can_be_named(library):
    written = new(
        library, "--summary", "No leak.", "--issue", "#12", "--issue", "13", "--pr", "7", "--author", "@someone"
    )
    assert (written.issues, written.prs, written.authors) == (("12", "13"), ("7",), ("someone",))


def test_in_an_incomplete_cycle_a_branch_claims_only_its_own_changes_unless_it_picks_others(repo):
    topic = Topic.start(repo)
    topic.commit(WITH_TIMEOUT, release="previous: 1.0.0\ncomplete: false\n")
    topic.merge()
    topic.commit(WITH_TIMEOUT + FLUSH)
    assert [claim.symbol for claim in new(topic.library).claims] == ["pkg.flush"]
    assert [claim.symbol for claim in new(topic.library, "--symbol", "pkg.send").claims] == ["pkg.send"]
