"""Writes callers' code for all that the old release offers, and holds `signote impact` to the interpreter on each line.

Each public path gets a line that names it. Each function and class also gets a call with every argument by keyword, and
one with as many as possible by position. Aliases and inherited members count once, and what was inside a class or a
module that is gone does not count. A line fails with the new release if

- the interpreter does not find the path,
- the arguments do not bind to the signature that `inspect` gives, or
- an argument goes to another parameter while its own is still there.

A call is left out where only running it could tell: `*args` or `**kwargs` takes an argument that a parameter took, or
an argument goes to a parameter of a new name.
"""

import inspect
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from scripts.accuracy_checks.comparing import Outcome
from scripts.accuracy_checks.readings import Parameter, Seen, inspect_package, signote_impact


def call_everything(old: Path, new: Path, package: str) -> list[Outcome]:
    """The verdict on each line is `fails` or `works`, and then the level that signote reports, or `quiet`."""
    before = {path: seen for path, seen in inspect_package(old, package).items() if seen.standing == "public"}
    after = inspect_package(new, package, before)
    distinct = {seen.identity or path: path for path, seen in sorted(before.items(), key=lambda item: -len(item[0]))}
    gone = {path for path, seen in after.items() if seen.standing == "absent"}
    paths = sorted(path for path in distinct.values() if gone.isdisjoint(_starts(path.rpartition(".")[0])))
    lines = list(dict.fromkeys(line for path in paths for line in _lines(path, before, after[path])))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "callers.py").write_text("".join(f"def _(): {code}\n" for code, _ in lines))
        levels = signote_impact(old, new, package, Path(folder))
    return [
        Outcome(f"{'fails' if fails else 'works'}, {levels.get(number, 'quiet')}", code)
        for number, (code, fails) in enumerate(lines, 1)
    ]


def _lines(path: str, before: Mapping[str, Seen], now: Seen) -> Iterator[tuple[str, bool]]:
    """Each line, with whether it fails."""
    was, owner = before[path], before.get(path.rpartition(".")[0])
    if now.standing == "unknown":
        return
    module = next(start for start in _starts(path) if start in before and before[start].kind == "module")
    start, name = f"import {module} as it; ", path.replace(module, "it", 1)
    if owner and owner.kind == "class":
        cls, _, member = name.rpartition(".")
        start, name = f"{start}one: {cls} = make(); ", f"one.{member}"
    yield start + name, now.standing == "absent"
    if was.parameters is not None and now.parameters is not None:
        named = [parameter for parameter in was.parameters if not parameter.name.startswith("*")]
        for kinds in ({"POSITIONAL_ONLY"}, {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"}):
            positional = [parameter.name for parameter in named if parameter.kind in kinds]
            keywords = [parameter.name for parameter in named if parameter.kind not in kinds]
            arguments = ", ".join([*["x"] * len(positional), *(f"{keyword}=x" for keyword in keywords)])
            if (fails := _fails(positional, keywords, now.parameters)) is not None:
                yield f"{start}{name}({arguments})", fails


def _starts(path: str) -> Iterator[str]:
    while path:
        yield path
        path = path.rpartition(".")[0]


def _fails(positional: Sequence[str], keywords: Sequence[str], parameters: Sequence[Parameter]) -> bool | None:
    """Each argument is the name of the parameter that it was meant for."""
    signature = inspect.Signature([_as_inspected(parameter) for parameter in parameters], __validate_parameters__=False)
    try:
        bound = signature.bind(*positional, **{keyword: keyword for keyword in keywords}).arguments
    except TypeError:
        return True
    astray = [meant for name, meant in bound.items() if meant != name]
    if any(isinstance(meant, str) and meant in signature.parameters for meant in astray):
        return True
    return None if astray else False


def _as_inspected(parameter: Parameter) -> inspect.Parameter:
    is_optional = not parameter.is_required and not parameter.name.startswith("*")
    default = None if is_optional else inspect.Parameter.empty
    return inspect.Parameter(parameter.name.lstrip("*"), getattr(inspect.Parameter, parameter.kind), default=default)
