"""Code that goes, moves or goes out of sight on a branch."""

import pytest

from tests.support.branches import Topic
from tests.support.library import CLOSE, CORE, SEND, entry
from tests.support.repository import Repo

FIX = entry(type="fix")
STARRED = {"__init__.py": "from ._core import *\n", "_core.py": CORE}
FROM_ELSEWHERE = "from otherlib import close\n__all__ = ['send', 'close']\n" + SEND


@pytest.fixture
def topic(repo):
    return Topic.start(repo)


def test_a_deleted_module_that_is_still_imported_stops_the_lint_and_the_release(topic):
    topic.start_from({**STARRED, "io.py": "def read(): ...\n"})
    topic.commit({"__init__.py": STARRED["__init__.py"], "io.py": "def read(): ...\n"}, fix=FIX)
    assert [text.partition(",")[0] for text in topic.findings("undocumented-change")] == [
        "pkg.close: removed",
        "pkg.send: removed",
    ]
    assert topic.library.signote("release", "1.0.1").code == 1


def test_a_stub_does_not_stand_in_for_a_module_that_came_after_the_last_release(topic):
    code = {"__init__.py": CORE, "net.pyi": "def ping(): ...\n"}
    topic.commit({**code, "net.py": "def ping(): ...\n"}, net=entry("added pkg.net"))
    topic.merge()
    topic.commit(code, fix=FIX)
    assert topic.findings("broken-import") == ["the code of `pkg.net` is gone, and only its stub is left"]


def test_a_renamed_package_is_a_move_that_needs_its_entry_and_is_compared_under_its_new_name(topic):
    topic.library.configure("")
    topic.repo.git("mv", "src/pkg", "src/newpkg")
    topic.commit(fix=FIX)
    assert topic.findings("undocumented-change") == ["pkg: moved to `newpkg`, but no entry says so; it breaks callers"]
    assert topic.library.signote("release", "1.0.1").code == 1
    topic.commit(name=entry("moved pkg to=newpkg", type="breaking"))
    topic.repo.commit({"src/newpkg/__init__.py": SEND.replace("retries=3", "retries")})
    assert len(topic.findings("undocumented-change")) == 2
    assert topic.library.signote("new", "--summary", "Less of it.").code == 0
    assert topic.library.signote("release", "2.0.0").code == 0
    assert topic.library.signote("check").code == 0
    changes = topic.library.signote("diff", "1.0.0", "2.0.0", "--format", "json").json["changes"]
    assert [change["change"] for change in changes] == ["moved", "removed", "parameter-required"]
    assert "pkg.close" in topic.library.signote("upgrade", "1.0.0", "2.0.0").out


def test_a_renamed_package_is_seen_before_the_first_release(repo):
    topic = Topic.start(repo, is_released=False)
    repo.git("mv", "src/pkg", "src/newpkg")
    topic.commit(fix=FIX)
    assert topic.lint() == ["undocumented-change"]


def test_a_symbol_that_is_imported_back_stays_public_in_later_releases(topic):
    topic.start_from({"audio.py": "def mix(voice, music): ...\n"})
    moved = {
        "audio.py": "from ._mixing import mix\ndef _play(): mix(1, 2)\n",
        "_mixing.py": "def mix(voice, music): ...\n",
    }
    topic.commit(moved, fix=FIX)
    assert topic.lint("--strict") == []
    assert topic.library.signote("release", "1.0.1").code == 0
    topic.merge()
    topic.commit({**moved, "_mixing.py": "def mix(music, voice): ...\n"}, more=FIX)
    assert "pkg.audio.mix: parameters reordered" in topic.findings("undocumented-change")[0]
    topic.commit({**moved, "audio.py": ""})
    assert "pkg.audio.mix: removed" in topic.findings("undocumented-change")[0]


def test_a_symbol_that_moves_is_compared_on_the_way(topic):
    topic.start_from({"a.py": "def mix(voice): ...\n", "b.py": ""})
    topic.commit(
        {"a.py": "", "b.py": "def mix(voice, music): ...\n"},
        move=entry("moved pkg.a.mix to=pkg.b.mix", type="breaking"),
    )
    assert "new parameter `music`" in topic.findings("undocumented-change")[0]
    for path in ("pkg.a.mix", "pkg.b.mix"):
        topic.commit(music=entry(f"parameter-added {path} parameter=music", type="breaking"))
        assert topic.lint() == ["removed-without-deprecation"]


@pytest.mark.parametrize(
    ("claim", "settings", "rules"),
    [
        (None, "", ["hidden-api"]),
        ("behavior-changed pkg.close", "", ["hidden-api"]),
        ("behavior-changed pkg.send unchecked=Tried.", "", ["hidden-api", "unverifiable-claim"]),
        ("behavior-changed pkg.close unchecked=Tried.", "", ["unverifiable-claim"]),
        ("behavior-changed pkg.c* unchecked=Tried.", "", ["unverifiable-claim"]),
        (None, 'ignore = [{ symbol = "pkg.close", change = "hidden", reason = "The same." }]', []),
        (None, 'ignore = [{ symbol = "pkg.close", change = "removed", reason = "The same." }]', []),
        (None, 'ignore = [{ symbol = "*", change = "type-changed", reason = "Noise." }]', ["hidden-api"]),
    ],
)
def test_what_goes_out_of_sight_is_reported_until_it_is_settled(topic, claim, settings, rules):
    topic.library.configure(settings)
    topic.merge()
    topic.commit(FROM_ELSEWHERE, note=entry(*filter(None, [claim])))
    assert topic.lint() == rules


def test_what_went_out_of_sight_is_told_by_every_command_and_stops_a_release_until_it_has_a_reason(topic):
    topic.commit(SEND + "from otherlib import *\n", fix=FIX)
    signote = topic.library.signote
    assert signote("diff", "1.0.0", ".", "--format", "json").json == {"changes": [], "hidden": ["pkg.close"]}
    assert signote("lint").code == signote("release", "1.0.1").code == 1
    topic.library.configure('ignore = [{ symbol = "pkg.close", change = "hidden", reason = "It is in otherlib." }]')
    assert signote("lint").code == signote("release", "1.0.1").code == 0
    topic.library.configure("")
    assert signote("check", "--strict").code == 0
    assert "pkg.close: out of sight" in signote("diff", "1.0.0", "1.0.1").out
    assert "out of sight since 1.0.1" in signote("history", "pkg.close").out
    assert signote("history", "pkg.close", "--format", "json").json["hidden"] == "1.0.1"
    upgrade = signote("upgrade", "1.0.0", "1.0.1", "--format", "json").json
    assert (upgrade["changes"], upgrade["hidden"]) == ([], ["pkg.close"])


@pytest.mark.parametrize(
    ("old", "new", "claim"),
    [
        (CORE, CORE.replace("data, retries=3", "*args, **kwargs"), "parameter-removed pkg.send parameter=retries"),
        (CORE, CORE.replace("data, retries=3", "*args, **kwargs"), "parameter-reordered pkg.send"),
        (CORE.replace("data, retries=3", "*args, **kwargs"), CORE, "parameter-added pkg.send parameter=retries"),
        ("class A:\n def f(self): ...", "class A:\n def __init__(self): vars(self).update(g())", "removed pkg.A.f"),
        (CORE, SEND + "from otherlib import *\n", "default-changed pkg.close parameter=wait"),
    ],
)
def test_a_claim_that_source_cannot_settle_is_neither_verified_nor_refuted(topic, old, new, claim):
    topic.start_from(old)
    topic.commit(new, note=entry(claim, type="breaking"))
    claims = topic.library.signote("lint", "--format", "json").json["claims"]
    assert claims == {"verified": 0, "refuted": 0, "unverifiable": 1}


@pytest.mark.parametrize("is_there_at_release", [False, True])
def test_a_generated_module_that_is_never_in_git_is_no_finding_of_a_branch(topic, is_there_at_release):
    code = {"__init__.py": "from ._built import fast\nfrom ._built import *\n" + CORE}
    built = {"_built.py": "def fast(): ...\ndef more(): ...\n", "version.py": "def full(): ...\n"}
    topic.library.write({".gitignore": "_built.py\nversion.py\n"})
    topic.start_from(code | built if is_there_at_release else code)
    for now in (code, code | built):
        topic.commit({**now, "_other.py": ""}, fix=FIX)
        assert (topic.lint(), topic.library.errors()) == ([], [])


def test_deleting_a_module_and_ignoring_its_name_is_still_a_removal(topic):
    topic.start_from({"__init__.py": "from ._core import close\n" + SEND, "_core.py": CLOSE})
    topic.library.write({".gitignore": "_core.py\n"})
    topic.commit("from ._core import close\n" + SEND, fix=FIX)
    assert "undocumented-change" in topic.lint()


def test_an_edit_behind_a_link_is_the_branchs_own(topic):
    topic.library.write({"shared/core.py": CORE})
    (topic.repo.root / "src/pkg/__init__.py").unlink()
    (topic.repo.root / "src/pkg/__init__.py").symlink_to("../../shared/core.py")
    topic.merge()
    topic.repo.commit({"shared/core.py": SEND})
    assert "undocumented-change" in topic.lint()


@pytest.fixture
def vendor(topic, tmp_path):
    """A submodule from which the package has `parse`."""
    origin = Repo.create(tmp_path / "vendor")
    origin.commit({"__init__.py": "def parse(text): ...\n"})
    topic.library.code("from ._vendor import parse\n" + CORE)
    topic.repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", origin.root, "src/pkg/_vendor")
    topic.library.snapshot("1.0.0")
    topic.merge()
    return Repo(topic.repo.root / "src/pkg/_vendor")


@pytest.mark.parametrize("code", ["def parse(text, strict): ...\n", ""])
@pytest.mark.parametrize("is_committed", [True, False])
def test_a_break_in_a_submodule_is_the_branchs_own(topic, vendor, code, is_committed):
    vendor.write({"__init__.py": code})
    if is_committed:
        vendor.commit()
        topic.repo.commit()
        assert "missing-entry" in topic.lint()
    assert "undocumented-change" in topic.lint()


def test_a_ref_is_read_with_its_submodules(topic, vendor):
    vendor.commit({"__init__.py": "def parse(text, strict): ...\n"})
    topic.repo.commit()
    assert "new parameter `strict`" in topic.library.signote("diff", "main", "topic").out


@pytest.mark.parametrize("command", [["lint", "--base", "origin/main"], ["check"], ["api", "HEAD"]])
def test_an_empty_submodule_that_the_api_needs_is_exit_2(topic, vendor, command):
    topic.repo.git("clone", "-q", topic.repo.root, "../clone")
    result = Repo(topic.repo.root.with_name("clone")).signote(*command)
    assert (result.code, "src/pkg/_vendor" in result.err, "git submodule update" in result.err) == (2, True, True)


def test_an_empty_submodule_that_the_api_does_not_need_is_no_obstacle(topic, vendor):
    topic.commit(gone=entry("removed pkg.parse", type="breaking"))
    topic.repo.commit({"src/pkg/__init__.py": CORE})
    topic.repo.git("clone", "-q", topic.repo.root, "../clone")
    assert Repo(topic.repo.root.with_name("clone")).signote("lint", "--base", "origin/main").code == 0


DECLARED = {"impl.py": "def export(name): ...\n@export('io.send')\n" + SEND}


def test_a_branch_needs_claims_for_declared_names_only(topic):
    topic.library.configure('export-decorators = ["export"]')
    topic.start_from(DECLARED)
    topic.commit({"impl.py": DECLARED["impl.py"].replace("data", "to, data") + CLOSE}, fix=FIX)
    assert [text.partition(":")[0] for text in topic.findings("undocumented-change")] == ["pkg.io.send"]
    assert topic.library.signote("new", "--summary", "It needs an address.", "--migration", "Pass it.").code == 0
    topic.commit()
    assert topic.lint() == []


def test_an_export_decorator_that_declares_nothing_is_not_a_pass(topic):
    topic.library.configure('export-decorators = ["exprot"]')
    topic.start_from(DECLARED)
    assert topic.library.errors() == ["nothing-to-check"]


def test_without_a_baseline_a_merge_base_that_does_not_parse_stops_the_lint(repo):
    topic = Topic.start(repo, is_released=False)
    topic.commit("def broken(:")
    topic.merge()
    topic.commit(SEND, fix=entry(type="fix"))
    result = topic.library.signote("lint")
    assert (result.code, "--base-source" in result.err) == (2, True)
    assert topic.lint("--base-source", "main~2") == ["undocumented-change"]


def test_a_file_that_is_named_like_a_test_needs_an_entry_if_the_api_is_defined_in_it(repo):
    topic = Topic.start(repo)
    topic.start_from({"__init__.py": "from ._load_test import send\n", "_load_test.py": SEND})
    repo.commit({"src/pkg/_load_test.py": SEND.replace("...", "return data")})
    assert topic.lint() == ["missing-entry"]
