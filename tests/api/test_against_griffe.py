"""signote follows names by itself, so the function that it ends at must be the one that griffe finds."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import griffe
import pytest

from signote._internal.api.extract.read import extract
from signote._internal.sources.locate import open_source


def griffe_s_function(package, path):
    with suppress(KeyError, griffe.AliasResolutionError, griffe.CyclicAliasError):
        found = package[path.partition(".")[2]]
        found = found.final_target if found.is_alias else found
        return found if found.is_function else None
    return None


def is_read_as_written(function):
    """Whether none of signote's conventions applies to it."""
    is_decorated = any(str(d.value) not in ("staticmethod", "classmethod") for d in function.decorators)
    has_underscores = any(
        p.name.startswith("__") or (p.name.startswith("_") and p.default) for p in function.parameters
    )
    kinds = [kind for _, kind, _ in parameters_of(function)]
    may_forward = kinds == ["variadic-positional", "variadic-keyword"]
    return not (is_decorated or has_underscores or may_forward or function.overloads)


def parameters_of(function):
    found = [(p.name, p.kind.value.replace(" ", "-"), p.default is not None) for p in function.parameters]
    found = [(name, kind, has_default and not kind.startswith("variadic")) for name, kind, has_default in found]
    has_receiver = function.parent.is_class and "staticmethod" not in function.labels
    return found[1:] if has_receiver and found and found[0][1].startswith("positional") else found


@pytest.mark.parametrize(("name", "least"), [("click", 120), ("jinja2", 250), ("packaging", 40), ("requests", 100)])
def test_signatures_are_those_that_griffe_loads(name, least):
    folder = Path(find_spec(name).origin).parent
    api = extract(open_source(str(folder)))
    package = griffe.load(name, search_paths=[folder.parent], allow_inspection=False, try_relative_path=False)
    ours, theirs = {}, {}
    for path, symbol in api.symbols.items():
        function = griffe_s_function(package, path) if symbol.kind == "function" else None
        if function and is_read_as_written(function):
            ours[path] = [(p.name, p.kind, p.default is not None) for p in symbol.parameters]
            theirs[path] = parameters_of(function)
    assert ours == theirs
    assert len(ours) >= least
