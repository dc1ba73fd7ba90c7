"""An API of several packages: in one distribution, in a workspace, and on the index."""

import pytest

from signote._internal.api.model import Api
from signote._internal.api.snapshot import format_snapshot
from signote._internal.api.symbol import Symbol
from signote._internal.config.load import load_project
from tests.support.files import write_tree
from tests.support.library import CORE, SEND, WITH_TIMEOUT, entry

LEASE = "def lease(size): ...\n"
WITHOUT_RETRIES = CORE.replace(", retries=3", "")
POOL = {"pool/pyproject.toml": '[project]\nname = "pkg-pool"\n', "pool/src/pkg_pool/__init__.py": LEASE}
FOLLOW = 'follow = [{ distribution = "parts", module = ["parts.old", "parts.api"], at = "pkg.parts" }]\n'


def pyproject(settings="", requires=()):
    return {"pyproject.toml": f'[project]\nname = "pkg"\ndependencies = {list(requires)}\n[tool.signote]\n{settings}'}


def start(repo, files, settings="", requires=()):
    """Releases 1.0.0 on main, and starts a branch."""
    repo.commit({**pyproject(settings, requires), "src/pkg/__init__.py": CORE, **files})
    result = repo.signote("release", "1.0.0")
    assert result.code == 0, result.err
    repo.commit()
    repo.git("tag", "-f", "v1.0.0")
    repo.git("checkout", "-q", "-b", "topic")


def lint(repo):
    result = repo.signote("lint", "--base", "main", "--format", "json")
    assert result.code in (0, 1), result.err
    return sorted((finding["rule"], finding["file"]) for finding in result.json["findings"])


def changes(result):
    assert result.code == 0, result.err
    return [(change["change"], change["symbol"], *change["aliases"]) for change in result.json["changes"]]


def diff(repo, old="1.0.0", new="."):
    return changes(repo.signote("diff", old, new, "--format", "json"))


def publish(index, name, version, files, *requires, **fields):
    metadata = f"Name: {name}\nVersion: {version}\n" + "".join(f"Requires-Dist: {one}\n" for one in requires)
    index.publish(name, version, {**files, f"{name}-{version}.dist-info/METADATA": metadata}, **fields)


@pytest.fixture
def parts(index):
    publish(index, "parts", "0.9", {"parts/__init__.py": ""}, yanked=True)
    for version, code in (("1.0rc1", ""), ("1.0", CORE), ("2.0", WITHOUT_RETRIES), ("3.0", "")):
        publish(index, "parts", version, {"parts/__init__.py": "", "parts/api.py": code})
    return index


@pytest.mark.parametrize(
    ("root", "build", "others"),
    [
        ("src/", "", ("extra", "single")),
        ("src/", '[tool.hatch.build.targets.wheel]\npackages = ["src/pkg", "src/extra"]', ("extra",)),
        ("src/", '[tool.poetry]\npackages = [{ include = "pkg", from = "src" }]', ()),
        ("src/", '[tool.signote]\npackage = "pkg"', ()),
        ("", "", ()),
        ("", '[tool.setuptools]\npackages = ["pkg", "extra"]', ("extra",)),
        ("", '[tool.setuptools.packages.find]\ninclude = ["pkg*"]', ()),
        ("", "[tool.setuptools.packages.find]", ("extra",)),
    ],
)
def test_the_default_is_what_the_distribution_ships(tmp_path, root, build, others):
    names = ("pkg/__init__.py", "extra/__init__.py", "single.py", "_own/__init__.py", "tests/__init__.py", "c/make.py")
    files = {root + name: "" for name in names}
    write_tree(tmp_path, {**files, "pyproject.toml": f'[project]\nname = "pkg"\n{build}\n'})
    assert load_project(tmp_path).packages == ("pkg", *others)


def test_an_object_of_two_packages_is_one_symbol_and_a_claim_may_use_either_name(repo):
    start(repo, {"src/p/__init__.py": "from pkg import send as send\n"})
    repo.commit({"src/pkg/__init__.py": WITH_TIMEOUT})
    assert diff(repo) == [("parameter-added", "pkg.send", "p.send")]
    repo.commit({"changelog/unreleased/a.yaml": entry("parameter-added p.send parameter=timeout")})
    assert lint(repo) == []


@pytest.mark.parametrize("settings", ["", 'package = ["pkg", "old"]'])
def test_a_package_that_goes_is_a_removal_that_can_be_claimed(repo, settings):
    start(repo, {"src/old/__init__.py": LEASE}, f"{settings}\nrules.removed-without-deprecation = 'off'")
    repo.git("rm", "-rq", "src/old")
    repo.commit(pyproject("rules.removed-without-deprecation = 'off'"))
    assert diff(repo) == [("removed", "old")]
    repo.commit({"changelog/unreleased/a.yaml": entry("removed old", type="breaking", migration="Use `pkg`.")})
    assert lint(repo) == []


def test_a_new_package_is_an_addition_and_one_that_is_only_newly_watched_is_none(repo):
    start(repo, POOL)
    repo.commit(pyproject('package = ["pkg", "pkg_pool"]'))
    assert (diff(repo), lint(repo), repo.signote("check").code) == ([], [], 0)
    repo.commit({**pyproject('package = ["pkg", "pkg_pool", "fresh"]'), "src/fresh.py": SEND})
    assert diff(repo) == [("added", "fresh")]


def test_a_branch_cannot_stop_watching_the_package_that_it_breaks(repo):
    start(repo, POOL, 'package = ["pkg", "pkg_pool"]')
    repo.commit({**pyproject('package = "pkg"'), "pool/src/pkg_pool/__init__.py": ""})
    assert ("weakened-check", "pyproject.toml") in lint(repo)


@pytest.mark.parametrize(
    ("settings", "code"), [('package = ["pkg", "pkg_pool"]', CORE), ("", "from pkg_pool import lease\n")]
)
def test_a_break_in_another_folder_is_reported_at_its_file(repo, settings, code):
    start(repo, {**POOL, "src/pkg/__init__.py": code}, settings)
    assert lint(repo) == []
    file = "pool/src/pkg_pool/__init__.py"
    repo.write({file: LEASE.replace("size", "size, wait")})
    assert lint(repo) == [("missing-entry", file), ("undocumented-change", file)]
    repo.write({file: LEASE.replace("...", "return size")})
    assert "uncommitted" in repo.signote("release", "2.0.0").err


def test_code_that_another_project_watches_needs_an_entry_only_there(repo):
    tables = "[tool.signote.projects.pkg]\n[tool.signote.projects.pkg_pool]\n"
    repo.commit({**pyproject(tables), **POOL, "src/pkg/__init__.py": "from pkg_pool import lease\n__all__ = ['lease']"})
    repo.git("checkout", "-q", "-b", "topic")
    repo.commit({"pool/src/pkg_pool/__init__.py": LEASE.replace("...", "return size")})
    (finding,) = repo.signote("lint", "--base", "main", "--format", "json").json["findings"]
    assert "`signote new --project pkg_pool`" in finding["fix"]


def test_a_workspace_is_read_again_from_its_origin(repo):
    start(repo, POOL, 'package = ["pkg", "pkg_pool"]')
    repo.git("tag", "-d", "v1.0.0")
    repo.commit({**pyproject('package = ["pkg", "pkg_pool"]\ninclude = "pkg._x"'), "pool/src/pkg_pool/__init__.py": ""})
    assert diff(repo) == [("removed", "pkg_pool.lease")]


def test_two_folders_may_share_a_namespace(repo):
    files = {
        "a/pyproject.toml": "",
        "a/ns/one/__init__.py": SEND,
        "b/pyproject.toml": "",
        "b/ns/two/__init__.py": LEASE,
    }
    start(repo, files, 'package = ["ns.one", "ns.two"]')
    repo.commit({"a/ns/one/__init__.py": "", "b/ns/two/__init__.py": ""})
    assert diff(repo) == [("removed", "ns.one.send"), ("removed", "ns.two.lease")]


def test_a_distribution_that_git_ignores_is_not_read(repo):
    start(repo, {**POOL, ".gitignore": "pool/\n", "src/pkg/__init__.py": "from pkg_pool import lease as lease\n"})
    assert "size" not in repo.signote("api", ".").out


def test_a_named_package_that_is_not_there_stops_the_check(repo):
    start(repo, {})
    repo.write(pyproject('package = ["pkg", "pgk"]'))
    for arguments in (["check"], ["api", "main", "--package", "pkg", "--package", "pgk"]):
        result = repo.signote(*arguments)
        assert (result.code, "`pgk` is not in" in result.err) == (2, True)


def test_package_can_be_repeated_and_chooses_among_those_of_a_wheel(index, signote, tmp_path):
    for version, code in (("1.0", LEASE), ("2.0", "")):
        publish(index, "pkg", version, {f"{name}/__init__.py": code for name in ("pkg", "one", "two")})
    command = ("diff", "pkg==1.0", "pkg==2.0", "--format", "json")
    assert [row[1] for row in changes(signote(*command))] == ["one.lease", "pkg.lease", "two.lease"]
    chosen = signote(*command, "--package", "two", "--package", "one")
    assert [row[1] for row in changes(chosen)] == ["one.lease", "two.lease"]
    write_tree(tmp_path, {"app.py": "import two\ntwo.lease(1)\n"})
    assert signote("impact", "pkg==1.0", "pkg==2.0", "app.py").code == 1


def test_init_names_the_distributions_that_it_does_not_watch(repo):
    members = {"packages/core/pyproject.toml": "", "packages/core/src/pkg/__init__.py": CORE, "duties.py": ""}
    tools = {"tools/lint/pyproject.toml": "", "tools/lint/linter/__init__.py": ""}
    repo.commit({**pyproject(), **members, **tools, **POOL})
    said = repo.signote("init", "--minimal").out
    assert "pkg, in packages/core/src/" in said
    assert "pkg-pool: pkg_pool, in pool/src/" in said
    assert 'package = ["pkg", "pkg_pool"]' in said


def test_init_takes_all_of_a_workspace_that_has_no_main_distribution(repo):
    workspace = {"pyproject.toml": '[tool.uv.workspace]\nmembers = ["pool", "tools/*"]\n'}
    others = {"tools/lint/pyproject.toml": "", "tools/lint/linter/__init__.py": SEND, "db/setup.py": "", "db/db.py": ""}
    repo.commit({**workspace, **POOL, **others})
    assert repo.signote("init", "--minimal").code == 0
    assert load_project(repo.root).packages == ("db", "pkg_pool", "linter")


def test_a_wheel_without_code_is_read_from_what_it_requires_at_its_version(index, signote):
    publish(index, "pkg", "1.0", {"pkg/__init__.py": CORE})
    publish(index, "pkg", "2.0", {}, "pkglib==2.0", "colours>=1")
    publish(index, "pkglib", "2.0", {"pkg/__init__.py": SEND})
    assert signote("init", "--distribution", "pkg").code == 0
    assert changes(signote("diff", "1.0", "2.0", "--format", "json")) == [("removed", "pkg.close")]
    assert signote("snapshot", "--refresh").code == 0


def test_raising_the_floor_of_a_followed_distribution_brings_its_changes(repo, parts):
    start(repo, {}, FOLLOW, ["parts"])
    assert "parts-1.0-py3" in (repo.root / "changelog/1.0.0/api.txt").read_text()
    assert lint(repo) == []
    repo.commit(pyproject(FOLLOW, ["parts>=2"]))
    assert diff(repo) == [("parameter-removed", "pkg.parts.send")]
    assert "undocumented-change" in dict(lint(repo))
    repo.write({"app/use.py": "from pkg.parts import send\nsend(1, retries=2)\n"})
    assert repo.signote("impact", "1.0.0", ".", "app").code == 1
    repo.write({"app/use.py": "from parts.api import send\nsend(1, retries=2)\n"})
    assert "parts.api.send no longer takes `retries`" in repo.signote("impact", "1.0.0", ".", "app").out


@pytest.mark.parametrize(
    ("row", "code", "symbol"),
    [("", "from parts.api import send\n", "pkg.send"), (', module = "parts.api"', "", "parts.api.send")],
)
def test_without_at_followed_names_keep_their_paths(repo, parts, row, code, symbol):
    settings = f'follow = [{{ distribution = "parts"{row} }}]'
    start(repo, {"src/pkg/__init__.py": code}, settings, ["parts>=1.0"])
    repo.commit(pyproject(settings, ["parts>=2"]))
    assert diff(repo) == [("parameter-removed", symbol)]


@pytest.mark.parametrize(
    "packaging",
    [
        {"pyproject.toml": f'[tool.poetry]\nname = "pkg"\ndependencies.parts = {wanted}\n[tool.signote]\n{FOLLOW}'}
        for wanted in ('"^2.0"', '{ version = ">=1.5,<4", extras = ["a"] }')
    ]
    + [{"pyproject.toml": f"[tool.signote]\n{FOLLOW}", "setup.cfg": "[options]\ninstall_requires =\n parts>=2\n"}],
)
def test_the_floor_may_stand_in_poetry_s_settings_or_in_setup_cfg(repo, parts, packaging):
    repo.commit({**packaging, "src/pkg/__init__.py": ""})
    assert "  send(data)\n" in repo.signote("api", ".").out


def test_without_the_index_the_cache_serves_and_else_the_check_stops(repo, parts, monkeypatch, tmp_path):
    start(repo, {}, FOLLOW, ["parts>=1.0"])
    parts.faults = [503] * 100
    assert repo.signote("check").code == 0
    monkeypatch.setenv("SIGNOTE_CACHE_DIR", str(tmp_path / "empty"))
    result = repo.signote("check")
    assert (result.code, "cannot follow `parts`" in result.err) == (2, True)
    assert "retries" in repo.signote("api", "1.0.0").out


@pytest.mark.parametrize(
    ("settings", "requires", "message"),
    [
        (FOLLOW, [], "does not require `parts`"),
        (FOLLOW, ["parts>=9"], "no release that fits `parts>=9`"),
        (FOLLOW.replace("parts.api", "parts.new"), ["parts>=1"], "has no module `parts.old` and no `parts.new`"),
        (FOLLOW.replace("pkg.parts", "pkg.no.parts"), ["parts>=1"], "`pkg.no` is no public module"),
        (FOLLOW.replace("pkg.parts", "parts"), ["parts>=1"], "cannot stand for a module inside itself"),
        ('follow = [{ at = "pkg.parts" }]', [], "`distribution` is missing"),
    ],
)
def test_what_cannot_be_followed_is_never_a_smaller_api(repo, parts, settings, requires, message):
    repo.commit({**pyproject(settings, requires), "src/pkg/__init__.py": CORE})
    result = repo.signote("api", ".")
    assert (result.code, message in result.err, "fix" in result.err) == (2, True, True), result.err


@pytest.mark.parametrize(("before", "after", "version"), [("@beta\n", "", "1.0.1"), ("", "@beta\n", "2.0.0")])
def test_a_decorator_spares_the_major_version_if_the_last_release_had_it(repo, before, after, version):
    code = "from marks import beta\n{}class Tuner:\n    def tune(self{}): ...\n"
    start(repo, {"src/pkg/__init__.py": code.format(before, ", depth")}, 'experimental-decorators = ["marks.beta"]')
    claim = entry("parameter-removed pkg.Tuner.tune parameter=depth", type="breaking", migration="Leave it out.")
    repo.commit({"src/pkg/__init__.py": code.format(after, ""), "changelog/unreleased/a.yaml": claim})
    assert repo.signote("release", "--dry-run", "--format", "json").json["version"].startswith(version[:2])


def test_an_origin_from_before_other_distributions_were_read_invents_no_change(repo):
    code = "from pkg_pool import lease\n"
    start(repo, {**POOL, "src/pkg/__init__.py": code})
    origin = "git pkg=" + repo.git("rev-parse", "@:src/pkg").strip()
    old = Api("pkg", {"pkg": Symbol("module")}, revision=2)
    repo.commit({"changelog/1.0.0/api.txt": format_snapshot(old, origin)})
    assert (diff(repo), repo.signote("check").code) == ([], 0)
    repo.git("tag", "-d", "v1.0.0")
    result = repo.signote("check")
    assert (result.code, "git fetch" in result.err) == (2, True)


def test_declarations_count_in_every_package_and_one_without_any_is_read_as_usual(repo):
    declares = "from pkg import export\n@export('io.load', 'pkg.read')\ndef read({}): ...\ndef helper({}): ...\n"
    files = {
        "src/pkg/__init__.py": "def export(*names): ...\n",
        "src/more/impl.py": declares.format("path", "path"),
        "src/plain/__init__.py": LEASE,
    }
    start(repo, files, 'package = ["pkg", "more", "plain"]\nexport-decorators = ["export"]\n')
    repo.commit({"src/more/impl.py": declares.format("", ""), "src/plain/__init__.py": "def lease(): ...\n"})
    assert changes(repo.signote("diff", "main", ".", "--format", "json")) == [
        ("parameter-removed", "pkg.read", "more.io.load"),
        ("parameter-removed", "plain.lease"),
    ]
