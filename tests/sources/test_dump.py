import json
import subprocess
import sys

import pytest

import signote as public
from signote._internal.api.extract.read import extract
from signote._internal.api.signature import format_signature
from signote._internal.sources.locate import open_source
from tests.support.archives import wheel
from tests.support.files import write_tree
from tests.support.library import CORE, TIMEOUT_CLAIM, WITH_TIMEOUT, Library, entry

# What `griffe dump` does. Inspection imports the package, so it gets a process of its own.
DUMP = """
import json, sys, griffe
folder, flags, *names = sys.argv[1:]
loader = griffe.GriffeLoader(search_paths=[folder, *sys.path], force_inspection="x" in flags, store_source=False)
for name in names:
    loader.load(name, try_relative_path=False)
print(json.dumps(loader.modules_collection.members, cls=griffe.JSONEncoder, full="f" in flags, sort_keys=True))
"""
PACKAGE = {
    "pkg/__init__.py": "from pkg._core import *\nfrom pkg._core import send as post\n",
    "pkg/sub/__init__.py": "",
    "pkg/sub/tools.py": "from __future__ import annotations\nimport logging\nlog = logging.getLogger()\nLIMIT = 8\n",
    "pkg/_core.py": """
import dataclasses, enum
__all__ = ["Base", "Api", "Color", "Point", "send", "fetch", "close"]
def send(data: bytes, /, retries=3, *more, mode="a", **options) -> int: ...
async def fetch(url): ...
def close(): ...
def unlisted(): ...
class Base(ValueError):
    def __init__(self, url): ...
class Api(Base):
    def get(self, key=None): ...
    @staticmethod
    def parse(text): ...
    @classmethod
    def open(cls, path): ...
    @classmethod
    def default(cls): ...
    @property
    def size(self) -> int: ...
    @size.setter
    def size(self, value): ...
    class Options: ...
class Color(enum.Enum):
    RED = 1
@dataclasses.dataclass
class Point:
    y: int
    x: int = 0
""",
}


@pytest.fixture
def dump(tmp_path):
    def write(code, flags="", name="api.json", packages=("pkg",)):
        folder = write_tree(tmp_path / f"{name}.d", code if isinstance(code, dict) else {"pkg/__init__.py": code})
        command = [sys.executable, "-B", "-c", DUMP, folder, flags, *packages]
        (tmp_path / name).write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        return tmp_path / name

    return write


def read(path):
    return extract(open_source(str(path)))


def signatures(path):
    return {name: format_signature(name, symbol) for name, symbol in read(path).walk()}


def module_of(tmp_path, *members):
    module = {"kind": "module", "name": "pkg", "filepath": "pkg.py", "members": {m["name"]: m for m in members}}
    return write_tree(tmp_path, {"api.json": json.dumps({"pkg": module})}) / "api.json"


def function(name, *parameters):
    listed = [{"kind": "positional or keyword", **parameter} for parameter in parameters]
    return {"kind": "function", "name": name, "lineno": 1, "parameters": listed}


@pytest.mark.parametrize("flags", ["", "f"])
def test_a_static_dump_has_the_api_of_its_source(dump, tmp_path, flags):
    more = """
import typing
class Job:
    kinds: typing.ClassVar[int] = 2
    def __init__(self, key=lambda a, *, b=1: a):
        self.done: bool = False
    @property
    def name(self) -> "str": ...
"""
    files = PACKAGE | {"pkg/jobs.py": more}
    dumped, source = read(dump(files, flags)), read(write_tree(tmp_path / "source", files))
    assert "pkg.jobs.Job.done" in dumped.symbols
    assert (dumped.symbols, dumped.aliases) == (source.symbols, source.aliases)


@pytest.mark.parametrize("flags", ["x", "xf"])
def test_an_inspected_dump_has_the_signatures_of_its_source(dump, tmp_path, flags):
    dumped, source = signatures(dump(PACKAGE, flags)), signatures(write_tree(tmp_path / "source", PACKAGE))
    differing = {path for path in dumped.keys() | source.keys() if dumped.get(path) != source.get(path)}
    assert dumped["pkg.Api.open"] == "open(path)"
    # Inspection sees neither an instance's attributes nor a property's type.
    assert differing == {"pkg.Point.x", "pkg.Point.y", "pkg.Api.size"}


def test_a_change_to_what_only_exists_at_run_time_is_found(dump, signote):
    old, new = (dump(f"exec('def zeros({given}): ...')", "x", f"{len(given)}.json") for given in ("n", "n, order"))
    result = signote("diff", old, new, "--format", "json")
    assert [(c["symbol"], c["parameter"], c["breaking"]) for c in result.json["changes"]] == [
        ("pkg.zeros", "order", True)
    ]
    assert result.err == ""


def test_what_inspection_cannot_know_has_no_signature(dump):
    core = """
import msgspec
def make():
    def inner(a): ...
    return inner
class Log:
    def info(self, text): ...
class Row(msgspec.Struct):
    a: int
class Wide(Row): ...
def plain(a, b): ...
"""
    init = """
from pkg._core import Row, Wide
from pkg import _core
made, info = _core.make(), _core.Log().info
class Tools:
    plain = staticmethod(_core.plain)
"""
    api = read(dump({"pkg/__init__.py": init, "pkg/_core.py": core}, "x"))
    assert {api.get(f"pkg.{name}").parameters for name in ("made", "info", "Tools.plain", "Row", "Wide")} == {None}


def test_a_compiled_function_has_its_signature_or_none(dump):
    api = read(dump({}, "x", packages=["itertools"]))
    assert api.get("itertools.zip_longest").kind == "class"
    assert all(symbol.parameters != () for symbol in api.symbols.values() if symbol.kind == "class")
    assert [p.name for p in api.get("itertools.chain.from_iterable").parameters] == ["iterable"]
    math = read(dump({}, "x", packages=["math"]))
    assert format_signature("sqrt", math.get("math.sqrt")) == "sqrt(x, /)"
    assert math.get("math.log").is_opaque


def test_a_constructor_that_depends_on_a_class_keyword_is_not_guessed(dump):
    api = read(dump("import typing as t\nclass A(t.TypedDict, total=False):\n    a: int\nclass B(A):\n    b: int\n"))
    assert (api.get("pkg.A").parameters, api.get("pkg.B").parameters) == (None, None)
    assert api.get("pkg.B.a").annotation == "int"


def test_a_function_keeps_its_name_beside_a_submodule_that_has_it_too(dump):
    api = read(dump({"pkg/__init__.py": "from pkg.send import send", "pkg/send.py": "def send(data): ..."}))
    assert api.get("pkg.send").kind == "function"


def test_a_private_base_in_the_else_of_type_checking_is_followed(dump):
    bases = "import typing\nif typing.TYPE_CHECKING:\n    _Base = object\nelse:\n    class _Base(dict): ...\n"
    api = read(dump({"pkg/__init__.py": "from pkg._bases import _Base\nclass A(_Base): ...", "pkg/_bases.py": bases}))
    assert "builtins.dict" in api.get("pkg.A").bases


def test_text_in_a_dump_stays_data(tmp_path):
    path = module_of(
        tmp_path,
        function("odd", {"name": "a", "default": "<object at 0x7f>", "annotation": "<class 'a'>"}),
        function("long", {"name": "a", "default": "1): ...\ndef extra(b=2"}),
        function("twice", {"name": "a"}, {"name": "a"}),
        function("spaced", {"name": "a, b"}),
        function("extra(): ...\ndef more"),
        function("class"),
        {"kind": "alias", "name": "other", "lineno": 1, "target_path": "os\nextra = 1"},
        {"kind": "attribute", "name": "value", "lineno": 1, "value": {"cls": "Unheard"}},
        function("told") | {"docstring": {"value": '"""\nextra = 1\n\ud800\0'}},
    )
    assert signatures(path) == {
        "pkg": "module pkg",
        "pkg.odd": "odd(a=...)",
        "pkg.long": "long(a=...)",
        "pkg.told": "told()",
        **{f"pkg.{name}": name for name in ("twice", "spaced", "other", "value")},
    }


def test_one_of_several_packages_is_named(dump, signote):
    path = dump({"pkg/__init__.py": CORE, "other/__init__.py": "def own(): ..."}, packages=["pkg", "other"])
    assert "--package" in signote("api", path).err
    assert "own()" in signote("api", path, "--package", "other").out
    assert "`third` is not in" in signote("api", path, "--package", "third").err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_of_one_package_is_read_as_a_shell_saved_it(dump, encoding):
    path = dump(CORE)
    path.write_text(json.dumps(json.loads(path.read_text())["pkg"]), encoding)
    assert "pkg.send" in public.read_api(path, package="pkg").symbols


@pytest.mark.parametrize(
    "content",
    [
        *(None, "", '{"pkg": ', "{}", "[]", "null", '{"name": "pkg"}', b"\x80abc", "[" * 100_000),
        '{"kind": "module", "name": []}',
        '{"pkg": {"kind": "class", "name": "pkg"}}',
        '{"../pkg": {"kind": "module", "name": "pkg"}}',
        '{"pkg": {"kind": "module", "name": "pkg", "members": {"a": 1}}}',
    ],
    ids=lambda content: repr(content)[:40],
)
def test_a_file_that_is_no_dump_is_an_error_with_a_fix(signote, tmp_path, content):
    write_tree(tmp_path, {} if content is None else {"api.json": content})
    result = signote("api", "api.json")
    assert (result.code, "api.json" in result.err, "fix:" in result.err) == (2, True, True)


@pytest.fixture
def library(repo):
    library = Library.create(repo.root)
    repo.commit()
    library.release("1.0.0")
    repo.commit()
    return library


def test_a_release_records_its_dump_and_is_checked_against_the_next(library, dump):
    library.entries(timeout=entry(TIMEOUT_CLAIM))
    old = dump(WITH_TIMEOUT, "x", "old.json")
    released = library.signote("release", "1.1.0", "--source", old)
    assert (released.code, "griffe dump" in released.err) == (0, True)
    snapshot = library.root / "changelog/1.1.0/api.txt"
    assert "origin: dump old.json " in snapshot.read_text()
    assert library.history().find("1.1.0").new.is_built

    result = library.signote("check", "--source", dump(WITH_TIMEOUT + "def flush(): ...", "x"))
    assert ("src/pkg/__init__.py:1: error[undocumented-change]" in result.out, result.err) == (True, "")
    assert "griffe dump (the snapshot of 1.1.0)" in library.signote("check").err
    assert "griffe dump (1.1.0)" in library.signote("diff", "1.1.0", ".").err
    assert library.signote("diff", "1.1.0", old).err == ""


def test_a_snapshot_of_a_dump_is_read_again_from_that_dump_alone(library, repo, dump):
    library.entries(extra=entry("added pkg.extra"))
    path = dump(CORE + "def extra(): ...")
    assert library.signote("release", "1.1.0", "--source", path).code == 0
    repo.commit()
    repo.git("tag", "v1.1.0")
    result = library.signote("snapshot", "--refresh", "1.1.0")
    assert "dump is out of reach" in result.out + result.err
    library.write({"dist/api.json": path.read_bytes()})
    assert library.signote("snapshot", "--refresh", "1.1.0").code == 0
    assert "pkg.extra" in (library.root / "changelog/1.1.0/api.txt").read_text()


def test_a_dump_against_a_static_reading_gets_a_warning(library, dump, tmp_path):
    path, built = dump(CORE), write_tree(tmp_path, {"pkg-1.whl": wheel({"pkg/__init__.py": CORE})}) / "pkg-1.whl"
    lint = ("lint", "--base", "main", "--source", path)
    assert f"a griffe dump ({path}) is compared with a source tree (.)" in library.signote("diff", ".", path).err
    assert f"a built wheel ({built}) is compared with a griffe dump" in library.signote("diff", path, built).err
    assert "with a source tree (the merge base)" in library.signote(*lint).err
    assert "with a built wheel" in library.signote(*lint, "--base-source", built).err
    assert "compared with a griffe dump" not in library.signote(*lint, "--base-source", path).err


@pytest.mark.parametrize(
    "names", ['[n for n in dir() if n[0] != "_"]', '["send"] + list(dir())', "[]\n__all__ += dir()"]
)
def test_a_computed_list_of_exports_hides_no_name(dump, names):
    assert read(dump(f"{CORE}__all__ = {names}\n")).get("pkg.close")


def test_a_class_has_its_type_parameters(tmp_path):
    variables = [
        {"name": "K", "kind": "type-var"},
        {"name": "Ts", "kind": "type-var-tuple"},
        {"name": "P", "kind": "param-spec"},
        {"name": "V", "kind": "type-var", "default": "int"},
    ]
    box = {"kind": "class", "name": "Box", "lineno": 1, "type_parameters": variables}
    api = read(module_of(tmp_path, box))
    assert api.get("pkg.Box").type_parameters == ("K", "*Ts", "**_P0", "_V1=")
    assert set(api.symbols) == {"pkg", "pkg.Box"}
