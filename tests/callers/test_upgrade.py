"""`signote impact` on a whole upgrade: two lock files, or one and a base."""

import json
import subprocess
import sys

import pytest

import signote as api
from tests.support.files import write_tree

OLD = "def send(data, retries=3): ...\ndef close(): ...\nclass Pool:\n    def size(self): ...\n"
NEW = "def send(data, retries=3): ...\nclass Pool: ...\n"
BROKEN = "import core\ncore.send(1)\ncore.close()\n"
ELSEWHERE = "http://127.0.0.1:1/simple"


def tables(row):
    return lambda pins: "".join(row.format(name, version) for name, version in pins.items())


FORMATS = {
    "requirements.txt": tables("{}=={} \\\n    --hash=sha256:00  # via app\n"),
    "uv.lock": lambda pins: (
        '[[package]]\nname = "app"\nsource = { editable = "." }\n'
        + tables(f'[[package]]\nname = "{{}}"\nversion = "{{}}"\nsource.registry = "{ELSEWHERE}"\n')(pins)
    ),
    "poetry.lock": tables('[[package]]\nname = "{}"\nversion = "{}"\nmarkers = {{ main = "os_name != \'x\'" }}\n'),
    "pdm.lock": tables('[[package]]\nname = "{}"\nversion = "{}"\n'),
    "pylock.toml": tables('[[packages]]\nname = "{}"\nversion = "{}"\nmarker = "\'dev\' in dependency_groups"\n'),
}


@pytest.fixture
def bump(repo, index):
    """The branch moves core and unused from 1.0 to 2.0. `others` are pinned too, each with its two versions."""
    for name in ("core", "unused"):
        index.publish(name, "1.0", {f"{name}/__init__.py": OLD})
        index.publish(name, "2.0", {f"{name}/__init__.py": NEW})

    def run(code, *options, file="requirements.txt", **others):
        pins = {"core": ("1.0", "2.0"), "unused": ("1.0", "2.0"), **others}
        old, new = (FORMATS[file]({name: two[side] for name, two in pins.items() if two[side]}) for side in (0, 1))
        repo.commit({"main.py": code, file: old})
        repo.write({file: new})
        return repo.signote("impact", "--base", "HEAD", *options)

    return run


def found(result):
    return [(use["library"], use["file"], use["line"], use["level"]) for use in result.json["uses"]]


@pytest.mark.parametrize("file", FORMATS)
def test_each_kind_of_lock_file_gives_the_line_and_the_upgrades(bump, file):
    result = bump(BROKEN, "--format", "json", file=file)
    assert (result.code, found(result)) == (1, [("core", "main.py", 3, "breaks")])
    upgrades = [(one["name"], one["old"], one["new"], one["checked"]) for one in result.json["upgrades"]]
    assert upgrades == [("core", "1.0", "2.0", 3), ("unused", "1.0", "2.0", 0)]


def test_the_report_tells_each_change_once_and_counts_what_has_no_type(bump):
    result = bump(f"{BROKEN}core.close()\ndef use(pool):\n    return pool.size()\n")
    assert result.out.count("core.close was removed") == 1
    assert "also main.py:4\n" in result.out
    assert result.out.endswith(
        "nothing imports: unused\n"
        "core 1.0 -> 2.0: 4 uses checked, and 1 not for want of a type: 2 break\n"
        "Checked 4 uses of 1 library in 1 file: 2 break. 1 use could not be checked for want of a type.\n"
    )


@pytest.mark.parametrize(("options", "code"), [((), 0), (("--strict",), 1)])
def test_a_doubt_fails_only_if_the_check_is_strict(bump, options, code):
    result = bump("from core import Pool\ndef use(pool):\n    return pool.size()\n", *options)
    assert (result.code, "1 may break" in result.out) == (code, True)


def test_locked_packages_are_checked_at_their_new_versions(bump, index):
    for name, version, code in (("stale", "1.0", BROKEN), ("mended", "1.0", BROKEN), ("mended", "1.1", "import core")):
        index.publish(name, version, {f"{name}/__init__.py": code, f"{name}/tests/test_it.py": BROKEN})
    result = bump("", "--format", "json", stale=("1.0", "1.0"), mended=("1.0", "1.1"))
    assert found(result) == [("core", "stale/__init__.py", 3, "breaks")]


def test_a_locked_packages_private_function_counts_only_if_something_uses_it(bump, index):
    code = "import core\ndef _unused():\n    core.close()\ndef _used():\n    core.close()\nrun = _used\n"
    index.publish("user", "1.0", {"user.py": code})
    assert found(bump("", "--format", "json", user=("1.0", "1.0"))) == [("core", "user.py", 5, "breaks")]


def test_a_name_is_followed_through_other_packages_and_namespaces(bump, index):
    index.publish("facade", "1.0", {"corp/facade/__init__.py": "from core import *\nclass Mine(Pool): ...\n"})
    index.publish("tools", "1.0", {"corp/tools/__init__.py": OLD})
    index.publish("tools", "2.0", {"corp/tools/__init__.py": NEW})
    code = "from corp import facade, tools\nfacade.close()\nfacade.Mine().size()\ntools.close()\nfacade.send(1)\n"
    result = bump(code, "--format", "json", facade=("1.0", "1.0"), tools=("1.0", "2.0"))
    assert [(use[0], use[2]) for use in found(result)] == [("core", 2), ("core", 3), ("tools", 4)]


def test_a_module_may_become_a_package_in_a_namespace(bump, index):
    index.publish("tools", "1.0", {"corp/tools.py": OLD})
    index.publish("tools", "2.0", {"corp/tools/__init__.py": OLD})
    assert found(bump("from corp.tools import close\n", "--format", "json", tools=("1.0", "2.0"))) == []


def test_a_test_of_another_locked_version_is_worked_out(bump):
    code = "import core\nfrom importlib.metadata import version\nif version('unused') < '2':\n    core.close()\n"
    assert bump(code).code == 0


def test_a_package_that_leaves_the_lock_file_may_break_its_importers(bump, index):
    index.publish("extra", "1.0", {"extra.py": ""})
    result = bump("import extra\n", "--format", "json", extra=("1.0", None))
    assert found(result) == [("extra", "main.py", 1, "may-break")]


def test_the_codes_own_package_wins_over_a_locked_one_of_that_name(bump, repo):
    repo.write({"src/core/__init__.py": "import unused\nunused.close()\ndef close(): ...\n"})
    assert found(bump(BROKEN, "--format", "json")) == [("unused", "src/core/__init__.py", 2, "breaks")]


@pytest.mark.parametrize(("code", "exit_code"), [("import core\n", 2), (BROKEN, 1)])
@pytest.mark.parametrize("files", [None, {"odd/__init__.py": "def ("}])
def test_a_library_that_cannot_be_checked_is_named_and_the_rest_are(bump, index, files, code, exit_code):
    index.publish("odd", "1.0", {"odd/__init__.py": OLD})
    if files:
        index.publish("odd", "2.0", files)
    result = bump(f"{code}import odd\nodd.close()\n", odd=("1.0", "2.0"))
    assert (result.code, "Not checked: odd." in result.out, "core 1.0 -> 2.0" in result.out) == (exit_code, True, True)


def test_each_version_that_a_marker_chooses_is_checked(signote, index, tmp_path):
    for version, code in (("1.0", OLD), ("1.5", NEW), ("3.0", OLD), ("3.1", OLD)):
        index.publish("core", version, {"core/__init__.py": code})
    lock = "core=={}; python_version < '3.11'\ncore=={}; python_version >= '3.11'\n"
    write_tree(tmp_path, {"main.py": BROKEN, "a.txt": lock.format("1.0", "3.0"), "b.txt": lock.format("1.5", "3.1")})
    result = signote("impact", "a.txt", "b.txt", "--format", "json", cwd=tmp_path)
    assert [(one["old"], one["new"]) for one in result.json["upgrades"]] == [("3.0", "3.1"), ("1.0", "1.5")]
    assert found(result) == [("core", "main.py", 3, "breaks")]


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "says"),
    [
        ("a.txt", "core==1.0", "Core == 1.0.0\r\n", 0, "No locked version has moved"),
        ("a.txt", "core>=1", "core>=2", 2, "core is not pinned"),
        ("a.txt", "core==1.0", "\ncore = 2", 2, "a.txt:2"),
        ("a.txt", "core==1.0", "-r more.txt", 2, "more.txt"),
        ("uv.lock", "version = 1", "[[package]\n", 2, "not valid TOML"),
        ("Pipfile.lock", '{"default": {}}', '{"default": {}}', 2, "Pipfile.lock:1"),
    ],
)
def test_what_is_no_pin_is_no_pass(signote, tmp_path, name, old, new, code, says):
    write_tree(tmp_path, {"main.py": BROKEN, f"old/{name}": old, name: new})
    result = signote("impact", f"old/{name}", name, cwd=tmp_path)
    assert (result.code, says in result.out + result.err) == (code, True)


def test_requirements_count_if_the_lock_file_beside_them_has_not_moved(bump, repo):
    repo.write({"uv.lock": "version = 1"})
    assert bump(BROKEN).code == 1


def test_a_base_needs_a_lock_file_on_both_sides(repo):
    repo.commit({"main.py": BROKEN})
    assert "found no lock file" in repo.signote("impact", "--base", "HEAD").err
    repo.write({"pins.txt": "core==1.0"})
    assert "no lock file where the branch left" in repo.signote("impact", "--base", "HEAD", "--lock", "pins.txt").err


def test_distributions_may_share_a_package_that_only_extends_its_path(bump, index):
    shared = {"ports/__init__.py": "__path__ = __import__('pkgutil').extend_path(__path__, __name__)\n"}
    for name in ("zones", "tar"):
        index.publish(name, "1.0", {**shared, f"ports/{name}/__init__.py": ""})
    result = bump("import ports.zones\n", "--format", "json", zones=("1.0", None), tar=(None, "1.0"))
    assert found(result) == [("zones", "main.py", 1, "may-break")]


def test_a_module_that_nothing_uses_need_not_parse(bump, index):
    for version, code in (("1.0", OLD), ("2.0", NEW)):
        index.publish("odd", version, {"odd/__init__.py": code, "odd/template.py": "class {{ name }}:\n  size = 1"})
    result = bump("import odd\nodd.close()\ndef use(pool):\n    pool.size()\n", "--format", "json", odd=("1.0", "2.0"))
    assert found(result) == [("odd", "main.py", 2, "breaks")]
    assert not any(one["problem"] for one in result.json["upgrades"])


def test_a_locked_package_is_followed_from_the_modules_that_import_the_library(bump, index):
    files = {
        "user/__init__.py": "import core\nif core.__version__ < '2':\n    from . import old\n",
        "user/base.py": "from core import Pool\nclass Base(Pool): ...\n",
        "user/far.py": "from .base import Base\nBase().size()\n",
        "user/old.py": "from core import close\n",
    }
    for version, code in (("1.1", OLD), ("2.1", NEW)):
        index.publish("core", version, {"core/__init__.py": f"{code}__version__ = '{version}'\n"})
    index.publish("user", "1.0", files)
    result = bump("", "--format", "json", core=("1.1", "2.1"), user=("1.0", "1.0"))
    assert found(result) == [("core", "user/far.py", 2, "breaks")]


def test_a_backport_that_the_standard_library_hides_is_not_read(bump, index):
    index.publish("futures", "1.0", {"concurrent/__init__.py": "print 'for Python 2'\n"})
    assert bump("import concurrent\n", futures=("1.0", None)).code == 0


def test_the_python_api_and_a_command_that_may_fork_find_the_same(bump, index, repo, monkeypatch):
    index.publish("stale", "1.0", {"stale.py": BROKEN})
    expected = [("core", "main.py", 3, "breaks"), ("core", "stale.py", 3, "breaks")]
    assert found(bump(BROKEN, "--format", "json", stale=("1.0", "1.0"))) == expected
    repo.write({"old.txt": repo.git("show", "HEAD:requirements.txt")})
    monkeypatch.chdir(repo.root)
    command = [sys.executable, "-m", "signote", "impact", "old.txt", "requirements.txt", "--format", "json"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["uses"]
    returned = api.impact("old.txt", "requirements.txt").uses
    assert [use["file"] for use in printed] == [use.file for use in returned] == ["main.py", "stale.py"]
