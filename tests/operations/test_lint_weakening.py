"""A branch that edits the settings or the changelog so that its break would go unseen."""

import shutil

import pytest

from tests.support.branches import Topic
from tests.support.library import CLOSE, CORE, SEND, TIMEOUT_CLAIM, WITH_TIMEOUT, entry

FIX = entry(type="fix")
INCOMPLETE = "previous: 1.0.0\ncomplete: false\n"


@pytest.fixture
def topic(repo):
    return Topic.start(repo)


@pytest.mark.parametrize(
    "settings",
    [
        'exclude = ["pkg.close"]',
        'ignore = [{ symbol = "*", change = "removed", reason = "Noise." }]',
        'rules = { undocumented-change = "off", weakened-check = "off" }',
        'rules = { undocumented-change = "warning" }',
        "source = false",
        'source = "copy"',
    ],
)
def test_a_setting_that_hides_a_finding_is_named_with_what_it_hides(topic, settings):
    topic.library.configure(settings)
    topic.library.write({"copy/pkg/__init__.py": CORE})
    topic.commit(SEND, fix=FIX)
    (message,) = topic.findings("weakened-check")
    assert f"`{settings.split()[0]}`" in message and "[undocumented-change] pkg.close: removed" in message
    assert topic.library.signote("lint").code == 1
    topic.merge()
    assert topic.findings("weakened-check") == []


def test_an_exemption_that_the_branch_gives_itself_is_named(topic):
    topic.library.configure('exempt = { paths = ["src"] }')
    topic.commit(CORE + "_tidied = True\n")
    assert "[missing-entry]" in topic.findings("weakened-check")[0] and topic.library.signote("lint").code == 1


def test_a_new_exempt_label_is_only_a_warning_since_a_maintainer_has_to_apply_it(topic, monkeypatch):
    topic.library.configure('exempt = { labels = ["skip"] }')
    topic.commit(CORE + "_tidied = True\n")
    assert topic.lint() == ["missing-entry"]
    monkeypatch.setenv("CI_MERGE_REQUEST_LABELS", "skip")
    assert (topic.lint(), topic.library.signote("lint").code) == (["weakened-check"], 0)


def test_excluding_a_module_that_does_not_parse_is_named(topic):
    topic.library.configure('exclude = ["pkg.old", "pkg.close"]')
    topic.commit({"__init__.py": SEND, "old.py": "print 'x'\n"}, fix=FIX)
    assert "src/pkg/old.py:1" in topic.findings("weakened-check")[0]


def test_the_base_decides_how_grave_a_weakening_is(topic):
    topic.library.configure('rules = { weakened-check = "warning" }')
    topic.merge()
    topic.library.configure('exclude = ["pkg.close"]')
    topic.commit(SEND, fix=FIX)
    assert (topic.lint(), topic.library.signote("lint").code) == (["weakened-check"], 0)


def test_a_weakening_passes_in_a_branch_of_its_own(topic):
    topic.commit(SEND)
    topic.merge()
    topic.library.configure('exclude = ["pkg.close"]')
    assert (topic.lint(), topic.library.signote("lint").code) == (["weakened-check"], 0)
    topic.commit(false=entry("added pkg.close"))
    assert topic.library.signote("lint").code == 1


def test_a_branch_that_takes_a_command_out_of_pyproject_toml_is_not_a_setting_s_own(topic):
    topic.library.configure('[project.scripts]\nclose = "pkg:close"')
    topic.start_from(CORE)
    topic.library.configure('rules = { undocumented-change = "off" }')
    assert (topic.lint(), topic.library.signote("lint").code) == (["weakened-check"], 1)


@pytest.mark.parametrize(("more", "code"), [("", 0), ('exclude = ["pkg.send"]', 1)])
def test_an_ignore_row_for_one_symbol_is_a_warning_that_excuses_nothing_else(topic, more, code):
    topic.library.configure(f'ignore = [{{ symbol = "pkg.close", change = "removed", reason = "Built." }}]\n{more}')
    topic.commit(SEND.replace("retries=3", "retries") if more else SEND, fix=FIX)
    (message,) = topic.findings("weakened-check")
    assert ("pkg.send" if more else "pkg.close") in message and topic.library.signote("lint").code == code


@pytest.mark.parametrize(
    "settings",
    [
        'exclude = ["pkg.close"]\nexport = "src/pkg/__init__.py"',
        'exclude = ["pkg.close"]\nchangelog = "src"\nrules = { invalid-entry = "off" }',
        'ignore = [{ symbol = "pkg.[a-z]????", change = "removed", reason = "Noise." }]',
    ],
)
def test_a_weakening_cannot_pass_for_one_of_those_that_are_let_through(topic, settings):
    topic.library.configure(settings)
    topic.commit(SEND, fix=FIX)
    assert topic.findings("weakened-check") and topic.library.signote("lint").code == 1


def test_a_release_that_the_branch_calls_imported_has_to_announce_its_break(topic):
    topic.library.release("1.0.1", SEND, settings="imported: true", gone=entry("removed pkg.close", type="internal"))
    assert topic.lint() == ["unmarked-break"]


def test_a_branch_may_not_exclude_everything(topic):
    topic.library.configure('exclude = ["pkg"]')
    assert topic.lint() == ["nothing-to-check"]


def test_edits_that_hide_nothing_are_quiet(topic):
    topic.library.configure(
        'source = "lib"\nchangelog = "notes"\ntypes = { build = "Build" }\ndeprecation-decorators = ["old"]'
    )
    topic.commit(
        "from otherlib import old\n" + SEND + "@old\n" + CLOSE, close=entry("deprecated pkg.close", type="build")
    )
    topic.repo.git("mv", "src", "lib")
    topic.repo.git("mv", "changelog", "notes")
    topic.commit()
    assert topic.lint() == []


def test_the_branch_that_adopts_signote_weakens_nothing(repo):
    repo.commit({"pyproject.toml": '[project]\nname = "pkg"\n', "pkg/__init__.py": CORE, "pkg/old.py": "print 'x'\n"})
    repo.git("switch", "-qc", "topic")
    repo.commit({"pyproject.toml": '[project]\nname = "pkg"\n[tool.signote]\nexclude = ["pkg.old"]\n'})
    assert repo.signote("lint", "--strict").code == 0


def test_a_project_that_leaves_the_settings_is_named(repo):
    tables = [f'[tool.signote.projects.{name}]\npackage = "{name}"\n' for name in ("one", "two")]
    repo.commit({"pyproject.toml": "".join(tables), "one/__init__.py": CORE, "two/__init__.py": CORE})
    repo.git("switch", "-qc", "topic")
    repo.commit({"pyproject.toml": tables[0], "two/__init__.py": SEND})
    result = repo.signote("lint", "--strict")
    assert (result.code, "`two`" in result.out) == (1, True)


def test_a_branch_cannot_call_its_cycle_incomplete(topic):
    topic.commit(SEND, fix=FIX, release=INCOMPLETE)
    assert topic.lint() == ["undocumented-change", "weakened-check"]
    assert "pkg.close: removed" in topic.findings("weakened-check")[0]


@pytest.mark.parametrize("cycle", [INCOMPLETE, "previous: 1.0.0\n"])
@pytest.mark.parametrize(
    ("at_base", "on_branch"),
    [("retries=5", "retries=7"), ("retries=3, *, tag=None", "retries=3, *, tag"), ("retries=5", "retries")],
)
def test_changing_again_what_the_base_changed_without_a_claim_needs_one(topic, cycle, at_base, on_branch):
    topic.commit(CORE.replace("retries=3", at_base), release=cycle)
    topic.merge()
    topic.commit(CORE.replace("retries=3", on_branch), fix=FIX)
    assert "undocumented-change" in topic.lint()


def test_a_branch_cannot_call_its_cycle_imported(topic):
    topic.commit(SEND, gone=entry("removed pkg.close"), release="previous: 1.0.0\nimported: true\n")
    assert "[unmarked-break]" in topic.findings("weakened-check")[0]


def test_a_branch_cannot_excuse_a_finding_in_a_release(topic):
    topic.library.release("1.1.0", WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM))
    topic.merge()
    topic.library.entries("1.1.0", timeout=FIX)
    topic.library.snapshot("1.1.0", excused=[finding.identity for finding in topic.library.findings()])
    assert topic.library.signote("lint").code == 1


def test_taking_back_what_an_incomplete_cycle_added_needs_no_claim(topic):
    topic.commit(WITH_TIMEOUT + "def flush(): ...\n", release=INCOMPLETE)
    topic.merge()
    topic.commit(CORE, fix=FIX)
    assert topic.lint() == []


def test_what_the_baseline_was_read_without_is_compared_with_the_merge_base(topic):
    topic.library.configure('exclude = ["pkg.close"]')
    topic.start_from(CORE)
    topic.library.configure("")
    topic.merge()
    topic.commit(SEND, fix=FIX)
    assert topic.lint() == ["undocumented-change"]
    topic.commit(fix=entry("removed pkg.close", type="breaking"))
    assert topic.library.signote("lint").code == 0


def test_what_the_baseline_did_not_show_is_compared_with_the_merge_base(topic):
    topic.start_from(CORE.replace("data, retries=3", "*args, **kwargs"))
    topic.commit(CORE)
    topic.merge()
    topic.commit(CORE.replace(", retries=3", ""), fix=FIX)
    assert topic.lint() == ["undocumented-change"]


def test_an_older_baseline_hides_nothing(topic):
    topic.library.release("1.1.0", WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM))
    topic.merge()
    topic.commit(CORE, fix=FIX, release="previous: 1.0.0\n")
    assert "`timeout` removed" in topic.findings("undocumented-change")[0]


@pytest.mark.parametrize("settings", ["", "complete: false"])
def test_a_release_that_the_branch_makes_hides_nothing(topic, settings):
    topic.library.release("1.0.1", SEND, settings=settings)
    topic.commit()
    assert "pkg.close" in topic.findings("undocumented-change")[0]
    topic.library.entries("1.0.1", gone=entry("removed pkg.close", type="breaking"))
    assert topic.lint() == []


def test_a_rewritten_snapshot_is_an_error_and_hides_nothing(topic):
    topic.library.code(SEND)
    topic.library.snapshot("1.0.0")
    topic.commit(fix=FIX)
    findings = topic.library.signote("lint", "--format", "json").json["findings"]
    assert [(f["rule"], f["severity"]) for f in findings] == [
        ("weakened-check", "error"),
        ("undocumented-change", "error"),
    ]


def test_a_deleted_changelog_is_named_and_hides_nothing(topic):
    shutil.rmtree(topic.repo.root / "changelog")
    topic.commit(SEND, fix=FIX)
    assert topic.lint() == ["undocumented-change", "weakened-check"]


@pytest.mark.parametrize(
    ("code", "settings"),
    [
        (CORE, 'exclude = ["pkg"]'),
        (CORE, 'exclude = ["pkg.*"]'),
        (CORE, 'rules = { undocumented-change = "off", false-claim = "off" }'),
        ("from ._native import send, close\nLIMIT = 3\n", ""),
        ("from ._native import *\n", ""),
    ],
)
def test_with_nothing_to_check_neither_check_nor_lint_nor_release_passes(topic, code, settings):
    topic.library.configure(settings)
    topic.start_from(code)
    topic.repo.commit({"README.md": "A branch that leaves the package alone is not held up."})
    assert topic.lint() == []
    topic.commit(code + "_tidied = True\n", fix=FIX)
    assert topic.lint() == topic.library.errors() == ["nothing-to-check"]
    assert topic.library.signote("release", "1.0.1").code == 1


@pytest.mark.parametrize("code", ["", "LIMIT = 3\nPATH = _find()\n"])
def test_a_package_that_has_no_functions_passes(topic, code):
    topic.start_from(code)
    result = topic.library.signote("check", "--strict")
    assert (result.code, "no public names" in result.out) == (0, not code)


def test_a_history_only_project_does_not_pass_a_change_to_its_code(topic):
    topic.library.configure("source = false")
    topic.merge()
    topic.commit(SEND, fix=FIX)
    assert topic.lint() == ["nothing-to-check"]
