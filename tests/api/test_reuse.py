"""After an edit, what is made from the last reading is what an empty cache gives: the API, and the broken imports."""

import ast
import random
import sys
from collections import Counter
from pathlib import Path

import pytest
import yaml

from signote._internal.api.extract import listing
from signote._internal.api.extract.broken import broken_imports
from signote._internal.api.extract.read import extract
from signote._internal.config.load import load_project
from signote._internal.config.model import Reading
from signote._internal.errors import SignoteError
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.locate import open_source, source_at, working_source
from tests.support.apis import content
from tests.support.archives import wheel
from tests.support.files import write_tree

PACKAGES = [
    case.get("both", {}) | case.get(side, {})
    for file in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for case in yaml.load(file.read_bytes(), yaml.CSafeLoader)
    for side in ("old", "new")
]
CORE = """\
from ._types import Options, _Jobs, _Logs
from ._wrap import export, timed

LIMIT = 3


class _Base:
    def __init__(self, url, retries=LIMIT): ...
    def close(self, wait=True) -> None: ...


@export("net.Client")
class Client(_Base):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)

    def send(self, data, options: Options = None):
        return data

    @property
    def jobs(self) -> _Jobs: ...


@export("net.Server")
class Server(_Base): ...


def _connect(host, port=80): ...
def _unused(value): ...


@export("connect")
def connect(*args, **kwargs):
    return _connect(*args, **kwargs)


@export("net.ping")
@timed
def ping(host): ...
"""
LIBRARY = {
    "pkg/__init__.py": "from ._core import Client, Server, connect, ping\nfrom ._types import Options\n",
    "pkg/_core.py": CORE,
    "pkg/_core.pyi": "def ping(host: str) -> float: ...\n",
    "pkg/_types.py": "class Options: ...\nclass _Jobs:\n    def get(self, id): ...\nclass _Logs(_Jobs): ...\n",
    "pkg/_wrap.py": """\
def export(*names): ...
def timed(function):
    def wrapper(*args, timeout=None, **kwargs):
        return function(*args, **kwargs)
    return wrapper
""",
    "pkg/_spare.py": "def helper(value): ...\n",
}
DEFINITIONS = [
    "def {}(self, size=1): ...",
    "def {}(self, size: {} = None): ...",
    "def {}(self, *args, **kwargs): return {}(*args, **kwargs)",
    "@property\ndef {}(self) -> {}: ...",
    "class {}:\n    def __init__(self, size): self.size = size\n    def grow(self): ...",
    "class {}(ValueError): ...",
    "class {}({}): ...",
]
BINDINGS = [
    "{} = 1",
    "{} = {}",
    "{} = {}()",
    "import json as {}",
    "from importlib import {}",
    "from other import {1} as {0}",
    "from . import {1} as {0}",
]
STATEMENTS = [
    "self.{} = None",
    "self.{} = {}",
    "yield {}",
    "return [{}]",
    "raise ValueError({})",
    "warnings.warn('Use `{}` instead.', DeprecationWarning)",
]
WALKED, DECLARED = Reading(), Reading(export_decorators=("export",))


@pytest.fixture
def reread(monkeypatch, tmp_path):
    """Reads a source, holds the API equal to that of an empty cache, and tells how much was listed for it."""
    listed, list_api = [], listing.list_api

    def spy(root, kept, part):
        listed.append("part" if part else "all")
        return list_api(root, kept, part)

    def outcome(source, reading, kept):
        try:
            api = extract(source, reading, kept)
        except SignoteError as error:
            return str(error)
        return content(api), list(api.symbols), api.lines, broken_imports(source, reading)

    def read(source, reading=WALKED, kept=()):
        source = open_source(str(source), package="pkg") if isinstance(source, Path) else source
        listed.clear()
        found = outcome(source, reading, kept)
        extent = listed[-1] if listed else "nothing"
        with monkeypatch.context() as patch:
            patch.setenv("SIGNOTE_CACHE_DIR", str(tmp_path / "a file" / "cache"))
            assert found == outcome(source, reading, kept)
        return extent

    (tmp_path / "a file").touch()
    monkeypatch.setattr(listing, "list_api", spy)
    return read


def edit_at_random(code, chance):
    """One edit to a signature, a body or the lines, or one that adds or removes a statement or a definition."""
    tree = ast.parse(code)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
    names += [node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    name, new = ast.Name(chance.choice([*names, "int"])), ast.arg(f"new{chance.randrange(1000)}")
    function = chance.choice(functions) if functions else ast.parse("def unused(): ...").body[0]
    arguments = function.args
    bodies = [tree.body, *(node.body for node in ast.walk(tree) if isinstance(node, ast.ClassDef))]
    known = [one.name for one in functions] + [node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    title = chance.choice([new.arg, new.arg, f"_{new.arg}", chance.choice([*names, *known, "int"])])
    match chance.randrange(21):
        case 0 | 1:
            arguments.args.append(new)
            arguments.defaults.append(chance.choice([name, ast.Constant(None)]))
        case 2:
            arguments.args, arguments.defaults = arguments.args[:-1], arguments.defaults[:-1]
        case 3:
            chance.choice([*arguments.args, new]).annotation = chance.choice([name, None])
        case 4:
            chance.choice([*arguments.args, new]).arg = new.arg
        case 5:
            function.returns = chance.choice([name, None])
        case 6:
            arguments.kwarg = None if arguments.kwarg else new
        case 7:
            function.body.insert(0, ast.Pass())
        case 8 | 19:
            binding = ast.parse(chance.choice(BINDINGS).format(title, name.id)).body[0]
            tree.body.insert(chance.randrange(len(tree.body) + 1), binding)
        case 18:
            variables = [node for node in ast.walk(tree) if isinstance(node, ast.Assign)]
            chance.choice(variables or [ast.Assign()]).value = chance.choice([name, ast.Constant(7)])
        case 9 | 10 | 11 | 12:
            body, definition = chance.choice(bodies), chance.choice(DEFINITIONS).format(title, name.id)
            body.insert(chance.choice([len(body), chance.randrange(len(body) + 1)]), ast.parse(definition).body[0])
        case 13 | 14:
            body = chance.choice([*bodies, function.body])
            place = chance.randrange(len(body) or 1)
            del body[place : place + 1]
            body += [] if body else [ast.Pass()]
        case 15 | 16 | 17:
            statement = ast.parse(chance.choice(STATEMENTS).format(title, name.id)).body[0]
            function.body.insert(chance.choice([0, len(function.body)]), statement)
    return "".join(line + "\n" * chance.choice([1, 1, 2]) for line in ast.unparse(tree).splitlines())


def edit_and_reread(folder, files, reread, chance, edits, **how):
    """How much was listed after each edit."""
    reread(write_tree(folder, files), **how)
    for _ in range(edits):
        file = folder / chance.choice([name for name in files if name.endswith((".py", ".pyi"))])
        try:
            file.write_text(edit_at_random(file.read_text(), chance))
        except SyntaxError:  # The case is about a module that does not parse.
            continue
        yield reread(folder, **how)


def test_random_edits_of_every_idiom(folder_of, reread):
    chance, extents = random.Random(0), Counter()
    for files in chance.sample(PACKAGES, 300):
        extents.update(edit_and_reread(folder_of({}), files, reread, chance, 3))
    assert min(extents[extent] for extent in ("nothing", "part", "all")) > 30


@pytest.mark.parametrize("reading", [WALKED, DECLARED], ids=["walked", "declared"])
def test_random_edits_of_a_library(folder_of, reread, reading):
    chance, extents = random.Random(0), Counter()
    for kept in [(), ("pkg.connect.port",)] * 4:
        extents.update(edit_and_reread(folder_of({}), LIBRARY, reread, chance, 20, reading=reading, kept=kept))
    assert min(extents[extent] for extent in ("nothing", "part", "all")) > 10


def test_random_edits_of_a_wheel(tmp_path, reread):
    chance, extents, files = random.Random(0), Counter(), dict(LIBRARY)
    for _ in range(40):
        name = chance.choice(list(files))
        files[name] = edit_at_random(files[name], chance)
        (built := tmp_path / "pkg-1.0-py3-none-any.whl").write_bytes(wheel(files))
        extents[reread(built)] += 1
    assert min(extents[extent] for extent in ("nothing", "part", "all")) > 2


@pytest.mark.parametrize("reading", [WALKED, DECLARED], ids=["walked", "declared"])
@pytest.mark.parametrize(
    ("file", "old", "new", "extent"),
    [
        ("_core.py", "        return data", "        data += 1\n        return data", "nothing"),
        ("_core.py", "from ._types", "# A header.\nfrom ._types", "nothing"),
        ("_core.py", "_unused(value)", "_unused(value, more)", "nothing"),
        ("_spare.py", "def helper", "def other", "nothing"),
        ("_core.py", "send(self, data", "send(self, first, data", "part"),
        ("_core.py", "url, retries", "url: Options, retries", "part"),
        ("_core.py", "wait=True) -> None", "wait=LIMIT) -> int", "part"),
        ("_core.py", "port=80", "port=443", "part"),
        ("_core.pyi", "host: str", "host: bytes", "part"),
        ("_types.py", "get(self, id)", "get(self)", "part"),
        ("_core.py", "    def send(", "    def flush(self, wait=True): ...\n    def send(", "part"),
        ("_core.py", "    def close(", "    def reopen(self): ...\n    def close(", "part"),
        ("_types.py", "class _Logs(_Jobs): ...", "class _Logs(_Jobs): ...\nclass Flags: ...", "nothing"),
        ("_types.py", "def get(self, id): ...", "pass", "part"),
        ("_core.py", "retries=LIMIT): ...", "retries=LIMIT, size=1):\n        self.size = size", "part"),
        ("_core.py", "        return data", "        self.last = data\n        return data", "part"),
        ("_types.py", "get(self, id): ...", "get(self, id): yield", "part"),
        ("_types.py", "class _Logs", "import json\nSIZE = 1\nclass _Logs", "nothing"),
        ("_core.py", "def _unused", "_connect.__defaults__ = (1,)\ndef _unused", "all"),
        ("_types.py", "class _Logs", "from . import _spare\nclass _Logs", "all"),
        ("_core.py", "def _connect(host, port=80): ...\n", "", "all"),
        ("_core.py", "    def send(", "    def close(self): ...\n    def send(", "all"),
        ("_core.py", "def _unused", "def Options(): ...\ndef _unused", "all"),
        ("_core.py", "self, *args, **kwargs", "self, first, *args, **kwargs", "all"),
        ("_core.py", "-> _Jobs", "-> _Logs", "all"),
        ("_core.py", "options: Options", "options", "all"),
        ("_core.py", "LIMIT = 3", "LIMIT = 4", "all"),
        ("_core.py", "def ping(host)", "def ping(host", "all"),
        ("_wrap.py", "timeout=None", "timeout=1", "all"),
    ],
)
def test_only_what_an_edit_can_reach_is_listed_again(folder_of, reread, reading, file, old, new, extent):
    reread(folder := folder_of(LIBRARY), reading)
    write_tree(folder, {f"pkg/{file}": LIBRARY[f"pkg/{file}"].replace(old, new)})
    assert reread(folder, reading) == extent


@pytest.mark.parametrize(
    ("edit", "reading"),
    [
        pytest.param(lambda folder: (folder / "pkg/io.py").write_text("A = 1"), WALKED, id="a new module"),
        pytest.param(lambda folder: (folder / "pkg/_types.pyi").touch(), WALKED, id="a new stub"),
        pytest.param(lambda folder: (folder / "pkg/_core.pyi").unlink(), WALKED, id="a deleted stub"),
        pytest.param(lambda folder: (folder / "pkg/_types.py").unlink(), WALKED, id="a deleted module"),
        pytest.param(lambda folder: None, Reading(exclude=("pkg.ping",)), id="another setting"),
    ],
)
def test_other_files_or_settings_take_a_full_reading(folder_of, reread, edit, reading):
    reread(folder := folder_of(LIBRARY))
    edit(folder)
    assert reread(folder, reading) == "all"


def test_a_new_class_in_a_public_module_is_listed_by_itself(folder_of, reread):
    reread(folder := folder_of(code := "\ndef load(path): ...\n"))
    write_tree(folder, {"pkg/__init__.py": "class Error(OSError):\n    def retry(self): ...\n" + code})
    assert reread(folder) == "part"


def test_a_subclass_is_listed_by_itself_and_so_is_its_removal(folder_of, reread):
    code = "\nclass Job:\n    def __init__(self, name): ...\n    def run(self): ...\n"
    reread(folder := folder_of(code))
    for more in ("class Retry(Job):\n    def run(self, times=1): ...\n", ""):
        write_tree(folder, {"pkg/__init__.py": code + more})
        assert reread(folder) == "part"


def test_a_constant_and_an_import_from_elsewhere_are_listed_by_themselves(folder_of, reread):
    reread(folder := folder_of(code := "\ndef load(path): ...\n"))
    for more in ("from json import dumps\nSIZE = 1\n", "SIZE = 2\n", ""):
        write_tree(folder, {"pkg/__init__.py": code + more})
        assert reread(folder) == "part"


def test_an_edit_is_listed_only_once(folder_of, reread):
    reread(folder := folder_of("def load(path): ..."))
    write_tree(folder, {"pkg/__init__.py": "def load(path, mode): ..."})
    assert [reread(folder), reread(folder)] == ["part", "nothing"]


@pytest.mark.parametrize(
    ("code", "more"),
    [
        pytest.param(
            "def old():\n    warnings.warn('Use `new`.', DeprecationWarning)\n", "def new(): ...", id="advice"
        ),
        pytest.param("def _run(job): ...\ndef load(): ...\n", "class Job:\n    run = load", id="alias"),
        pytest.param(
            "class Job:\n    def run(self, **options): self._run(**options)\n    def _run(self, dry=False): ...\n"
            "class Retry(Job):\n    def stop(self): ...\n",
            "    def _run(self, times=1): ...",
            id="private override",
        ),
    ],
)
def test_a_new_definition_that_reaches_other_symbols_takes_a_full_reading(folder_of, reread, code, more):
    reread(folder := folder_of(f"import warnings\n{code}"))
    write_tree(folder, {"pkg/__init__.py": f"import warnings\n{code}{more}"})
    assert reread(folder) == "all"


def test_a_body_that_starts_to_pass_an_argument_to_overrides_is_noticed(folder_of, reread):
    code = "class Job:\n    def work(self, dry=False): raise NotImplementedError\n    def run(self): self.work()\n"
    reread(folder := folder_of(code))
    write_tree(folder, {"pkg/__init__.py": code.replace("work()", "work(dry=True)")})
    assert reread(folder) == "part"


def test_a_module_that_starts_to_declare_an_export_is_read(folder_of, reread):
    reread(folder := folder_of(LIBRARY), DECLARED)
    write_tree(folder, {"pkg/_spare.py": "from ._wrap import export\n@export('helper')\ndef helper(value): ...\n"})
    assert reread(folder, DECLARED) == "all"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_whose_name_is_not_text_only_keeps_the_reading_from_being_reused(folder_of, reread):
    folder = folder_of({"pkg/__init__.py": "A = 1", "pkg/caf\udce9.txt": ""})
    assert [reread(folder), reread(folder)] == ["all", "all"]


def test_statements_that_shared_a_line_get_their_own(folder_of, reread):
    reread(folder := folder_of("\nA = 1; B = 2"))
    write_tree(folder, {"pkg/__init__.py": "\nA = 1\nB = 2"})
    assert reread(folder) == "all"


def test_a_setter_for_a_getter_in_another_file_has_its_own_line(read):
    base = "\n" * 9 + "class Base:\n    @lazy\n    def size(self): ...\n"
    code = "from ._base import Base\nclass File(Base):\n    @Base.size.setter\n    def size(self, new): ...\n"
    assert read({"pkg/__init__.py": code, "pkg/_base.py": base}).lines["pkg.File.size"] == 4


@pytest.mark.parametrize("namespace", ["outlines", "readings"])
def test_a_damaged_cache_takes_a_full_reading(folder_of, reread, empty_cache, namespace):
    reread(folder := folder_of(LIBRARY))
    for file in empty_cache.glob(f"*/{namespace}/*"):
        file.write_bytes(file.read_bytes().replace(b"data", b"atad"))
    write_tree(folder, {"pkg/_core.py": CORE.replace("self, data", "self")})
    assert reread(folder) == "all"


def test_a_file_that_is_saved_while_it_is_read_leaves_nothing_wrong_behind(folder_of, reread, monkeypatch):
    folder, fingerprint = folder_of("def load(path): ..."), DirectoryTree.fingerprint

    def fingerprint_and_save(tree, path):
        found = fingerprint(tree, path)
        write_tree(folder, {path: "def load(): ..."})
        return found

    with monkeypatch.context() as patch:
        patch.setattr(DirectoryTree, "fingerprint", fingerprint_and_save)
        extract(open_source(str(folder), package="pkg"))
    write_tree(folder, {"pkg/__init__.py": "def load(path): ..."})
    assert reread(folder) == "all"


def test_a_commit_is_made_from_the_working_tree_and_ignoring_a_file_is_noticed(repo, reread):
    settings = '[project]\nname = "pkg"\n'
    repo.commit({"pyproject.toml": settings, "src/pkg/__init__.py": "", "src/pkg/made.py": "def load(path): ..."})
    write_tree(repo.root, {"src/pkg/made.py": "def load(path, mode): ..."})
    project = load_project(repo.root)
    assert [reread(source) for source in (working_source(project), source_at(project, "HEAD"))] == ["all", "part"]
    repo.git("rm", "--cached", "--force", "src/pkg/made.py")
    write_tree(repo.root, {".gitignore": "made.py"})
    assert reread(working_source(project)) == "all"
