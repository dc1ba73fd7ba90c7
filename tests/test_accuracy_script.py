"""The counting of scripts/accuracy, on packages so small that each figure can be worked out."""

import argparse
import ast
from random import Random
from textwrap import dedent

import pytest

from scripts.accuracy_checks.calling import call_everything
from scripts.accuracy_checks.comparing import compare
from scripts.accuracy_checks.edits import BREAKS, Target
from scripts.accuracy_checks.libraries import Library, parse_library
from scripts.accuracy_checks.planting import Trial, plant
from scripts.accuracy_checks.readings import Diff, inspect_package
from scripts.accuracy_checks.tables import differences, impact_table, interpreter_table, planted_table
from tests.support.files import write_tree

NEVER_IMPORTED = "import os; os._exit(1)"
OLD = {
    "__init__.py": "from pkg.core import Client, send",
    "__main__.py": NEVER_IMPORTED,
    "tests/__init__.py": NEVER_IMPORTED,
    "extra.py": "import a_missing_dependency\ndef plot(data): ...",
    "core.py": """
        from json import dumps
        def send(data, retries=3): ...
        def close(): ...
        def relay(*args, **kwargs): ...
        def moves(data): ...
        class Client:
            def __init__(self, url): ...
            def get(self, path): ...
        class Pool(Client): ...
    """,
    "dynamic.py": "def tuned(a): ...",
}
NEW = OLD | {
    "_moved.py": "def moves(data): ...",
    "core.py": """
        from json import loads
        from pkg._moved import moves
        def send(data, _trace=None): ...
        def relay(*args, **kwargs): ...
        class Client:
            def __init__(self, url): ...
            def get(self, path, timeout=None): ...
        class Pool(Client): ...
        class Stream:
            def read(self, size): ...
    """,
    # Source tells neither the new name nor the signature that the interpreter sees.
    "dynamic.py": """
        import codecs, inspect
        def tuned(a, b=1): ...
        vars(tuned)[codecs.decode("__fvtangher__", "rot13")] = inspect.signature(lambda a: None)
        globals()[codecs.decode("znqr", "rot13")] = lambda x: None
    """,
}
PLAIN = {
    "__init__.py": "from pkg.core import Client, send",
    "core.py": """
        def send(data, target): ...
        def _private(a, b): ...
        class Client:
            def __init__(self, url): ...
            def close(self): ...
    """,
}


def install(folder, files):
    for name, source in files.items():
        (folder / "pkg" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "pkg" / name).write_text(dedent(source))
    return folder


def test_each_signature_and_change_counts_once_and_a_misreading_counts_against_signote(tmp_path):
    old, new = install(tmp_path / "old", OLD), install(tmp_path / "new", NEW)
    comparison = compare(old, new, "pkg")

    assert interpreter_table({"pkg": comparison}).splitlines()[2] == "| pkg | 7 | 5 | 1 | 1 | 4 of 5 | 1 of 5 |"
    assert {(each.verdict, each.subject) for each in comparison.changes} == {
        ("reported", "parameter-removed pkg.send retries"),
        ("reported", "parameter-added pkg.Client.get timeout"),
        ("reported", "removed pkg.core.close"),
        ("reported", "added pkg.core.Stream"),
        ("missed", "added pkg.dynamic.made"),
    }
    assert differences(comparison, Trial({}, 0, [])) == [
        "different: pkg.dynamic.tuned(a), read as (a, b)",
        "false alarm: parameter-added pkg.dynamic.tuned b",
        "missed: added pkg.dynamic.made",
        "not shown: pkg.dynamic.made(x): no such path",
        "left out, as it does not import here: pkg.extra",
    ]


def test_breaks_are_planted_in_every_public_definition_that_can_take_them(tmp_path):
    trial = plant(install(tmp_path, PLAIN), "pkg", edits=10, seed=0)
    row = "| pkg | 3 of 3 | 2 of 2 | 1 of 1 | 2 of 2 | 2 of 2 | 10 of 10 | 0 | 0 | 0 in 2 files |"
    assert planted_table({"pkg": trial}).splitlines()[2] == row


def test_a_break_that_is_not_reported_is_hidden_or_unseen(tmp_path, monkeypatch):
    monkeypatch.setattr("scripts.accuracy_checks.planting.signote_diff", lambda *_: Diff((), frozenset({"pkg.send"})))
    trial = plant(install(tmp_path, PLAIN), "pkg", edits=10, seed=0)
    row = "| pkg | 0 of 3 | 0 of 2 | 0 of 1 | 0 of 2 | 0 of 2 | 0 of 10 | 5 | 5 | 1 in 2 files |"
    assert planted_table({"pkg": trial}).splitlines()[2] == row


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("required parameter", ["a", "planted", "b", "c"]),
        ("removed parameter", ["a", "b"]),
        ("swapped parameters", ["a", "c", "b"]),
        ("moved and changed", ["a", "planted", "b", "c"]),
    ],
)
def test_the_interpreter_sees_the_break_that_was_planted(tmp_path, title, names):
    modules = {"pkg/__init__.py": ast.parse("LIMIT = 1\ndef send(a, b=LIMIT, c=2): ...")}
    send = modules["pkg/__init__.py"].body[1]
    kind = next(kind for kind in BREAKS if kind.title == title)
    assert kind.plant(Target(["pkg.send"], "pkg/__init__.py", send, frozenset("bc"), send), modules, Random(0))

    install(tmp_path, {file.removeprefix("pkg/"): ast.unparse(module) for file, module in modules.items()})
    assert [each.name for each in inspect_package(tmp_path, "pkg")["pkg.send"].parameters] == names


def test_another_library_is_named_with_its_two_releases():
    assert parse_library("python-thing==1.0,2.0:thing") == Library("python-thing", "1.0", "2.0", "thing")
    with pytest.raises(argparse.ArgumentTypeError, match="is not one of"):
        parse_library("thing")


def test_the_generated_callers_lines_are_judged_by_the_interpreter(tmp_path):
    old = "def gone(): ...\ndef shifted(a, b=1): ...\nclass Gone:\n    def inside(self): ...\n"
    write_tree(tmp_path, {"old/pkg/__init__.py": old, "new/pkg/__init__.py": "def shifted(a, new=0, b=1): ..."})
    outcomes = call_everything(tmp_path / "old", tmp_path / "new", "pkg")
    assert {outcome.subject.partition("; ")[2]: outcome.verdict for outcome in outcomes} == {
        "it": "works, quiet",
        "it.Gone": "fails, breaks",
        "it.gone": "fails, breaks",
        "it.shifted": "works, quiet",
        "it.shifted(a=x, b=x)": "works, quiet",
        "it.shifted(x, x)": "fails, breaks",
    }
    assert "| all | 3 | 3 | 0 | 3 | 0 | 0 |" in impact_table({"pkg": outcomes})
