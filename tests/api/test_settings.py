"""Configured decorators and exclusions."""

import pytest

from signote._internal.api.comparability import is_comparable
from tests.support.apis import changes

MARKS = "def retired(*a, **k): ...\ndef retired_args(*a, **k): ...\ndef keywords_only(f): ...\n"
LOAD = "def load(path, mode='r', raw=False): ...\n"
RETIRED = {"deprecation_decorators": ("pkg._marks.retired",)}


def package(code):
    return {"pkg/__init__.py": "from . import _marks\n" + code, "pkg/_marks.py": MARKS}


@pytest.mark.parametrize(
    "decorator",
    ["@_marks.retired", "@_marks.retired('2030-01-01', 'Use read.')", "from ._marks import retired as _gone\n@_gone"],
)
@pytest.mark.parametrize("definition", [LOAD, "class load: ..."])
def test_a_configured_decorator_deprecates_however_it_is_spelled(read, decorator, definition):
    old, new = (read(package(code), **RETIRED) for code in (definition, f"{decorator}\n{definition}"))
    assert changes(old, new) == ["deprecated pkg.load"]


@pytest.mark.parametrize(("name", "matches"), [("retired", True), ("_marks.retired", True), ("tired", False)])
def test_the_end_of_a_dotted_name_is_enough(read, name, matches):
    api = read(package("@_marks.retired\n" + LOAD), deprecation_decorators=(name,))
    assert api.get("pkg.load").is_deprecated == matches


def test_a_decorator_that_is_not_configured_means_nothing(read):
    assert changes(read(package(LOAD)), read(package("@_marks.retired\n" + LOAD))) == []


@pytest.mark.parametrize("arguments", ["None, 'Do not.', 'mode'", "None, 'Do not.', ('mode', 'r')", "name='mode'"])
def test_a_parameter_decorator_deprecates_only_what_it_names(read, arguments):
    codes = (LOAD, f"@_marks.retired_args({arguments})\n{LOAD}")
    old, new = (read(package(code), parameter_deprecation_decorators=("retired_args",)) for code in codes)
    assert changes(old, new) == ["deprecated pkg.load(mode)"]


@pytest.mark.parametrize("code", ["@_marks.keywords_only\n" + LOAD, LOAD + "load = _marks.keywords_only(load)"])
def test_a_configured_wrapper_makes_parameters_keyword_only(read, code):
    api = read(package(code), keyword_only_decorators=("keywords_only",))
    assert [parameter.kind for parameter in api.get("pkg.load").parameters] == ["keyword-only"] * 3


def test_readings_with_and_without_a_configured_decorator_are_not_comparable(read):
    files = package("@_marks.retired\n" + LOAD)
    assert not is_comparable(read(files), read(files, **RETIRED))


@pytest.mark.parametrize("pattern", ["pkg.beta", "pkg.bet?", "*.beta"])
def test_an_exclusion_covers_all_below_it_and_no_longer_name(read, pattern):
    old, new = (
        read({"pkg/__init__.py": "", "pkg/beta/io.py": code, "pkg/betamax.py": code}) for code in (LOAD, "X = 1")
    )
    assert changes(old, new, (pattern,)) == ["added pkg.betamax.X", "removed pkg.betamax.load breaking"]


def test_editing_the_exclusions_invents_no_change(read):
    files = {"pkg/__init__.py": "from .beta import load", "pkg/beta.py": LOAD + "def dump(): ..."}
    whole, part = read(files), read(files, exclude=("pkg.beta",))
    assert changes(whole, part) == changes(part, whole) == []


def test_what_an_excluded_module_defines_is_still_checked_where_it_is_exported(read):
    old, new = (
        read({"pkg/__init__.py": "from .core import load", "pkg/core.py": code}, exclude=("pkg.core",))
        for code in (LOAD, LOAD.replace(", raw=False", ""))
    )
    assert changes(old, new) == ["parameter-removed pkg.load(raw) breaking"]


def test_excluding_the_shortest_path_leaves_the_other(read):
    old, new = (
        read({"pkg/__init__.py": "from .io import load", "pkg/io.py": code})
        for code in (LOAD, LOAD.replace(", raw=False", ""))
    )
    assert changes(old, new, ("pkg.load",)) == ["parameter-removed pkg.io.load(raw) breaking"]


def test_excluding_a_base_invents_no_change_in_its_subclass(read):
    files = {
        "pkg/__init__.py": "from . import core\nclass File(core.Base): ...",
        "pkg/core.py": "class Base:\n    def close(self): ...",
    }
    whole, part = read(files), read(files, exclude=("pkg.core",))
    assert part.get("pkg.File.close")
    assert changes(whole, part) == changes(part, whole) == []


def test_an_excluded_module_need_not_parse(read):
    api = read({"pkg/__init__.py": LOAD, "pkg/templates.py": "def {{ name }}():"}, exclude=("pkg.templates",))
    assert set(api.symbols) == {"pkg", "pkg.load"}


@pytest.mark.parametrize("pattern", ["pkg._plugins", "pkg._plug*"])
def test_an_inclusion_makes_a_private_module_public(read, pattern):
    old, new = (
        read({"pkg/__init__.py": "", "pkg/_plugins.py": code, "pkg/_other.py": code}, include=(pattern,))
        for code in (LOAD + "def _helper(): ...", "")
    )
    assert changes(old, new) == ["removed pkg._plugins.load breaking"]


@pytest.mark.parametrize(("names", "suffix"), [(("name",), ""), (("label",), " breaking")])
def test_shifting_a_parameter_that_is_passed_by_keyword_breaks_nothing(read, names, suffix):
    old, new = (read(f"def add(x, {extra}name=None): ...", keyword_parameters=names) for extra in ("", "axis=0, "))
    assert changes(old, new) == [f"parameter-added pkg.add(axis){suffix}"]
