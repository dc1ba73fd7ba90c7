import pytest

from tests.support.library import unreleased

OLD = {"ops.py": "def add(x): ...\ndef mul(x): ...\n", "text.py": "def pad(x): ...\n"}
NAMED = {name: text.replace("(x)", "(x, name=None)") for name, text in OLD.items()}


def test_a_pattern_covers_the_changes_that_it_matches_and_no_others(tmp_path):
    release = unreleased(tmp_path, OLD, NAMED, "parameter-added pkg.ops.* parameter=name default=None")
    (checked,) = release.entries[0].claims
    assert checked.verdict.name == "verified"
    assert [change.symbol for change in checked.changes] == ["pkg.ops.add", "pkg.ops.mul"]
    assert [change.symbol for change in release.undocumented] == ["pkg.text.pad"]


@pytest.mark.parametrize(
    "claim",
    [
        "removed pkg.ops.*",
        "parameter-added pkg.ops.* parameter=other",
        "parameter-added pkg.io.* parameter=name",
        "parameter-added *.add parameter=name default=0",
        "behavior-changed pkg.io.*",
    ],
)
def test_a_pattern_that_matches_no_such_change_is_refuted(tmp_path, claim):
    assert unreleased(tmp_path, OLD, NAMED, claim).entries[0].claims[0].verdict.name == "refuted"


def test_a_pattern_of_behaviour_needs_only_a_symbol(tmp_path):
    assert unreleased(tmp_path, OLD, OLD, "behavior-changed pkg.ops.*").entries[0].claims[0].verdict.name == "verified"


def test_a_pattern_is_breaking_if_one_of_its_changes_is(tmp_path):
    new = {**OLD, "ops.py": "def add(x, name=None): ...\ndef mul(x, name): ...\n"}
    assert unreleased(tmp_path, OLD, new, "parameter-added pkg.* parameter=name").entries[0].claims[0].breaking


def test_an_ignored_change_does_not_excuse_the_others_that_a_pattern_matches(tmp_path):
    settings = 'ignore = [{ symbol = "pkg.ops.add", change = "removed", reason = "A misreading." }]'
    release = unreleased(tmp_path, OLD, {**OLD, "ops.py": ""}, "removed pkg.ops.*", settings=settings)
    assert release.entries[0].claims[0].breaking


@pytest.mark.parametrize("to", ["pkg.text", "pkg.text.*"])
def test_a_pattern_tells_many_moves(tmp_path, to):
    new = {"ops.py": "", "text.py": OLD["text.py"] + OLD["ops.py"]}
    release = unreleased(tmp_path, OLD, new, f"moved pkg.ops.* to={to}")
    assert (len(release.changes), release.undocumented) == (2, ())


def test_a_pattern_tells_many_renames(tmp_path):
    new = {name: text.replace("(x)", "(value)") for name, text in OLD.items()}
    release = unreleased(tmp_path, OLD, new, "parameter-renamed pkg.* parameter=x to=value")
    assert (len(release.changes), release.undocumented) == (3, ())
