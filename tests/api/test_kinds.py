"""The table of kinds holds for what the diff does."""

from typing import get_args

import pytest

from signote._internal.api.change import Change
from signote._internal.api.diff.apis import diff, has_happened
from signote._internal.api.kinds import HIDDEN, KINDS, KindName


def described(line):
    return {"pkg/__init__.py": "", "pyproject.toml": f"[project]\nname = 'pkg'\n{line}"}


SEND = "def send({}): ..."
POOL = "class Pool:\n    {}\n    def size(self): ..."
IN_A = {"pkg/__init__.py": "", "pkg/a.py": SEND.format(""), "pkg/b.py": ""}
USUAL = {
    "added": ("", SEND.format("")),
    "removed": (SEND.format(""), ""),
    "moved": (IN_A, IN_A | {"pkg/a.py": "", "pkg/b.py": SEND.format("")}),
    "deprecated": (SEND.format(""), "from warnings import deprecated\n@deprecated('')\n" + SEND.format("")),
    "kind-changed": (POOL.format(""), POOL.format("@property")),
    "async-changed": (SEND.format(""), "async " + SEND.format("")),
    "base-removed": ("class ParseError(ValueError): ...", "class ParseError(Exception): ..."),
    "parameter-added": (SEND.format("data"), SEND.format("data, tag=None")),
    "parameter-removed": (SEND.format("data, retries"), SEND.format("data")),
    "parameter-required": (SEND.format("retries=3"), SEND.format("retries")),
    "parameter-renamed": (SEND.format("retries=3"), SEND.format("attempts=3")),
    "parameter-reordered": (SEND.format("data, retries"), SEND.format("retries, data")),
    "parameter-kind-changed": (SEND.format("*, retries"), SEND.format("retries")),
    "default-changed": (SEND.format("retries=3"), SEND.format("retries=5")),
    "type-changed": (SEND.format("data: str"), SEND.format("data: Path")),
    "value-changed": ("LIMIT = 8", "LIMIT = 16"),
    "extra-removed": (described("optional-dependencies.html = []"), described("")),
    "command-removed": (described("scripts.admin = 'other:main'"), described("")),
    "python-raised": (described("requires-python = '>=3.9'"), described("requires-python = '>=3.11'")),
    "python-dropped": (described("requires-python = '>=3.9'"), described("requires-python = '>=3.9,<3.13'")),
}
PASSING_ON = "class A:\n    def send(self, retries=3): ...\nclass B(A):\n    def send(self, {}): super().send(**rest)"
ABSTRACT = "import abc\nclass Pool(abc.ABC):\n    def size(self): ...\n"
GENERIC = "from typing import Generic, TypeVar\nK = TypeVar('K')\nV = TypeVar('V')\nclass Box(Generic[{}]): ..."
COLOR = "import enum\nclass Color(enum.Enum):\n    RED = {}"
EXCEPTIONS = {
    "added": (ABSTRACT, ABSTRACT + "    @abc.abstractmethod\n    def close(self): ..."),
    "value-changed": (COLOR.format(1), COLOR.format(2)),
    "type-changed": (GENERIC.format("K"), GENERIC.format("K, V")),
    "parameter-added": (SEND.format("data, retries=3"), SEND.format("data, tag=None, retries=3")),
    "parameter-removed": (PASSING_ON.format("*, retries=3, **rest"), PASSING_ON.format("**rest")),
    "parameter-kind-changed": (SEND.format("retries"), SEND.format("*, retries")),
}
ONLY_CLAIMED = {kind.name for kind in KINDS.values() if not kind.is_in_signatures}


def test_each_kind_has_a_row_and_a_case():
    assert (*KINDS, HIDDEN.name) == get_args(KindName)
    assert USUAL.keys() == KINDS.keys() - ONLY_CLAIMED
    assert EXCEPTIONS.keys() == {kind.name for kind in KINDS.values() if kind.exception} - ONLY_CLAIMED


@pytest.mark.parametrize(("name", "is_exception"), [(n, False) for n in USUAL] + [(n, True) for n in EXCEPTIONS])
def test_a_change_breaks_callers_as_its_row_says_and_has_the_fields_that_it_names(read, name, is_exception):
    (change,) = diff(*map(read, (EXCEPTIONS if is_exception else USUAL)[name])).changes
    kind = KINDS[name]
    assert (change.change, change.breaking) == (name, kind.breaks != is_exception)
    given = {key for key, value in ((kind.parameter_key, change.parameter), ("to", change.to)) if value}
    assert set(kind.needs) <= given <= {*kind.needs, *kind.may_have}
    assert kind.broken_call or not change.breaking


@pytest.mark.parametrize("name", [name for name in USUAL if KINDS[name].about in ("symbol", "parameters")])
def test_the_diff_says_that_its_own_change_has_happened_and_not_where_nothing_changed(read, name):
    old, new = map(read, USUAL[name])
    (change,) = diff(old, new).changes
    unchanged = Change(name, change.symbol, change.parameter, change.to, before=change.before, after=change.before)
    assert has_happened(change, old, new) is True
    assert has_happened(unchanged, old, old) is False


@pytest.mark.parametrize(
    ("test", "detail"),
    [
        ("sys.platform == 'win32'", "on Windows"),
        ("sys.platform != 'win32'", "except on Windows"),
        ("sys.version_info < (3, 12)", "on Python 3.10, Python 3.11"),
    ],
)
def test_a_break_on_some_targets_says_on_which(read, test, detail):
    code = f"import sys\nif {test}:\n    {SEND}\nelse:\n    {SEND.format('data')}"
    (change,) = diff(read(code.format("data")), read(code.format(""))).changes
    assert (change.change, change.detail) == ("parameter-removed", detail)
