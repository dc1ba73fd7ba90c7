"""The interpreter is the judge: callables are composed at random from shapes.yaml, and then really called."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from signote._internal.api.diff.apis import diff
from signote._internal.api.extract.read import as_successor

SHAPES = yaml.safe_load(Path(__file__).with_name("shapes.yaml").read_text(encoding="utf-8"))
SEEDS = range(int(os.environ.get("SIGNOTE_SEEDS", "1")))
CALLS = [
    *((["d", 1, 2, 4][:count], {}) for count in range(5)),
    *((["d"], {name: 1}) for name in ("retries", "timeout", "tries", "verbose", "colour", "unheard_of")),
    ([], {"data": "d"}),
    ([], {"data": "d", "retries": 1}),
    (["d", 1], {"colour": 1}),
    (["d"], {"retries": 1, "colour": 1}),
    (["d", 1], {"verbose": 1}),
    (["d", 1], {"timeout": 2}),
]
IMPORTS = "import contextlib, contextvars, copy, dataclasses, enum, functools, inspect, itertools, logging, os\n"
IMPORTS += "import threading, warnings\n"
RUNNER = """
import importlib, json, sys
def outcome(case, use, args, keywords):
    callee = eval(use, {"m": importlib.import_module(f"pkg.{case}")})
    try:
        result = callee(*args, **keywords)
    except (TypeError, ValueError):
        return None
    return getattr(result, "result", result)
cases, calls = json.load(sys.stdin)
print(json.dumps({case: [outcome(case, use, *call) for call in calls] for case, use in cases.items()}))
"""


class Case(NamedTuple):
    core: str
    layers: tuple[str, ...]
    way: str

    @property
    def use(self):
        return SHAPES["ways"][self.way].partition("\n")[0].removeprefix("# ")

    def files(self, name):
        parts = [SHAPES["cores"][self.core], *(SHAPES["layers"][layer] for layer in self.layers)]
        code = (part.replace("INNER", f"_f{n - 1}").replace("OUTER", f"_f{n}") for n, part in enumerate(parts))
        return {
            f"pkg/{name}/_impl.py": IMPORTS + "".join(code),
            f"pkg/{name}/__init__.py": SHAPES["ways"][self.way].replace("INNER", f"_f{len(self.layers)}"),
        }


def composed(chance, way):
    layers = chance.sample(sorted(SHAPES["layers"]), chance.randrange(4))
    if layers and "__call__(self, *args" in SHAPES["layers"][layers[-1]] and "Client()" in SHAPES["ways"][way]:
        layers.append("lambda")  # In a class, an object that can be called counts as data.
    return Case(chance.choice(sorted(SHAPES["cores"])), tuple(layers), way)


def files_of(cases):
    return {"pkg/__init__.py": ""} | {
        file: code for name, case in cases.items() for file, code in case.files(name).items()
    }


def outcomes(folder, cases):
    """For each case and call: the arguments that reached `data`, `retries` and `timeout`, or None if it failed."""
    given = json.dumps([{name: case.use for name, case in cases.items()}, CALLS])
    done = subprocess.run(
        [sys.executable, "-B", "-W", "ignore", "-c", RUNNER],
        cwd=folder,
        input=given,
        text=True,
        capture_output=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def predicted(parameters, args, keywords):
    """Which parameter each argument reaches, or None if the call does not bind."""
    positional = [p.name for p in parameters if p.is_positional]
    names = {p.name: p.replacement or p.name for p in parameters if p.is_keyword}
    if len(args) > len(positional) or not keywords.keys() <= names.keys():
        return None
    bound = dict(zip(positional, args, strict=False))
    if not bound.keys().isdisjoint(names[name] for name in keywords):
        return None
    bound |= {names[name]: value for name, value in keywords.items()}
    if any(p.is_required and p.name not in bound for p in parameters):
        return None
    return [bound.get("data"), bound.get("retries", 3), bound.get("timeout")]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_callable_accepts_just_the_calls_that_work(read, folder_of, seed):
    chance = random.Random(seed)
    cases = {f"c{n}": composed(chance, way) for n, way in enumerate([*SHAPES["ways"]] * 8)}
    api, real = read(files_of(cases)), outcomes(folder_of(files_of(cases)), cases)
    wrong = {}
    for name, case in cases.items():
        symbol = api.get(f"pkg.{name}" + case.use.removeprefix("m").replace("()", ""))
        accepted = symbol.accepted if symbol else ()
        if any(p.is_variadic for p in accepted) or [predicted(accepted, *call) for call in CALLS] != real[name]:
            wrong[case] = [(p.name, p.kind, p.default) for p in accepted]
    assert wrong == {}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_diff_breaks_where_a_call_does(read, folder_of, seed):
    chance = random.Random(seed)
    olds = {f"c{n}": composed(chance, way) for n, way in enumerate([*SHAPES["ways"]] * 4)}
    alike = {
        name: [way for way in SHAPES["ways"] if old._replace(way=way).use == old.use] for name, old in olds.items()
    }
    news = {name: composed(chance, chance.choice(alike[name])) for name in olds}
    news = {name: new._replace(core=olds[name].core) if chance.random() < 0.6 else new for name, new in news.items()}
    before, after = (outcomes(folder_of(files_of(cases)), cases) for cases in (olds, news))
    old = read(files_of(olds))
    changes = diff(old, as_successor(read(files_of(news)), old), ()).changes
    about_calls = (change for change in changes if change.breaking and change.is_about_parameters)
    reported = {
        path.split(".")[1]
        for change in about_calls
        if "session" not in (change.parameter or "")
        for path in change.paths
    }
    broken = {
        name for name in olds if any(was and was != now for was, now in zip(before[name], after[name], strict=True))
    }
    assert {name: (olds[name], news[name]) for name in reported ^ broken} == {}
