"""Files saved in other ways, files that do not parse, and files that must not be run."""

import codecs
import sys

import pytest

from signote._internal.errors import SignoteError
from tests.support.apis import changes, content, read_back

CODE = 'NAME = "café"\n\n\ndef grüße(wer="é", text="""a\nb""", wie: "str" = NAME):\n    pass\n'


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(codecs.BOM_UTF8 + CODE.encode(), id="byte order mark"),
        pytest.param(f"# -*- coding: latin-1 -*-\n{CODE}".encode("latin-1"), id="latin-1"),
        pytest.param(f"#!/usr/bin/env python\n# coding=cp1252\n{CODE}".encode("cp1252"), id="coding on line two"),
        pytest.param(CODE.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(CODE.replace("\n", "\r").encode(), id="CR"),
        pytest.param(CODE.replace("    ", "\t").rstrip().encode(), id="tabs and no last newline"),
        pytest.param(f"\f\n# \u2028 \x85\n{CODE}".encode(), id="separators that end no line"),
        pytest.param(CODE.replace("grüße", "gru\u0308ße").encode(), id="decomposed identifier"),
    ],
)
def test_a_file_saved_another_way_has_the_same_api(read, data):
    assert content(read(data)) == content(read(CODE))


@pytest.mark.parametrize(
    ("data", "line"),
    [
        pytest.param(b"A = 1\n\ndef load(:\n", 3, id="syntax"),
        pytest.param(b"A = 1\n<<<<<<< HEAD\n", 2, id="merge conflict"),
        pytest.param(b"def load():\npass\n", 2, id="indentation"),
        pytest.param(b"A = 1\nB = 2\nC = 'caf\xe9'\n", 3, id="not UTF-8"),
        pytest.param(b"# coding: no-such-thing\n", 1, id="unknown encoding"),
        pytest.param(b"# coding: hex\n", 1, id="not a text encoding"),
        pytest.param("A = 1\n".encode("utf-16"), 1, id="UTF-16"),
        pytest.param(b"A = 1\0\n", 1, id="null byte"),
        pytest.param(b"A = " + b"(" * 500 + b")" * 500, 1, id="deep nesting"),
    ],
)
def test_a_public_module_that_python_would_refuse_is_an_error_with_its_line(read, data, line):
    with pytest.raises(SignoteError) as caught:
        read({"pkg/__init__.py": "", "pkg/io.py": data})
    assert caught.value.file.endswith("pkg/io.py") and caught.value.line == line and caught.value.fix


def test_a_private_module_that_a_public_name_needs_must_parse(run):
    result = run("def load(): ...", {"pkg/__init__.py": "from ._io import load", "pkg/_io.py": "\ndef load(:"})
    assert (result.code, result.out) == (2, "") and "pkg/_io.py:2" in result.err


@pytest.mark.parametrize(
    ("code", "version"),
    [
        ("type Pair = tuple[int, int]", (3, 12)),
        ("def first[T](items: list[T]) -> T: ...", (3, 12)),
        ('A = f"{"nested"}"', (3, 12)),
        ("class Box[T = int]: ...", (3, 13)),
        ('A = t"{1}"', (3, 14)),
        ("try: pass\nexcept OSError, KeyError: pass", (3, 14)),
    ],
)
def test_newer_syntax_is_read_or_names_the_python_that_it_needs(run, code, version):
    result = run(code)
    if sys.version_info >= version:
        assert result.code == 0
    else:
        assert result.code == 2 and "Python {}.{}".format(*version) in result.err


def test_a_stub_may_use_newer_generics_than_the_running_python(read):
    api = read({"pkg/__init__.pyi": "def first[T](items: list[T]) -> T: ..."})
    assert api.get("pkg.first").parameter("items")


def test_warnings_about_the_source_are_not_shown(run, recwarn):
    result = run('PATTERN = "\\d"\ndef same(a): return a is 1')
    assert (result.code, result.err, list(recwarn)) == (0, "", [])


@pytest.mark.parametrize(
    "code",
    [
        "{effect}",
        "A = {effect}",
        "__all__ = [{effect}]",
        "def load(mode={effect}, path: {effect} = 1): ...",
        "if {effect}:\n    A = 1",
        "class File({effect}): ...",
        "A = eval({effect!r})",
        "A = [{effect} for _ in (1,)]",
        "A = sorted([1], key=lambda _: {effect})",
        "from ._other import *",
    ],
)
def test_the_code_never_runs(run, tmp_path, code):
    trace = tmp_path / "ran"
    effect = f"open({str(trace)!r}, 'w').close()"
    others = dict.fromkeys(["pkg/_other.py", "setup.py", "sitecustomize.py"], effect)
    assert run({"pkg/__init__.py": code.format(effect=effect), **others}).code == 0
    assert not trace.exists() and "pkg" not in sys.modules


def doubling(first, step, count):
    return f"_0 = {first}\n" + "".join(f"_{n + 1} = {step.format(f'_{n}')}\n" for n in range(count)) + f"A = _{count}"


@pytest.mark.parametrize(
    "code",
    [
        "A = 9**9**9**9",
        "A = 1 << 10**12",
        "A = 'x' * 10**12",
        "A = [[0] * 10**5] * 10**5",
        "A = '%999999999999d' % 1",
        "A = f'{1:999999999999}'",
        "A = list(range(10**12))",
        "A = 1 / 0",
        "A = 1e308 * 10",
        pytest.param("A = 0x" + "f" * 20_000, id="long number"),
        pytest.param(doubling("'xx'", "{0} + {0}", 40), id="doubled text"),
        pytest.param(doubling("[0]", "[{0}, {0}]", 40), id="doubled lists"),
        pytest.param(doubling("3", "{0} * {0}", 40), id="squared numbers"),
    ],
)
def test_a_value_too_large_to_work_out_does_not_stop_the_reading(read, code):
    api = read(f"{code}\ndef load(size=A): ...")
    assert api.get("pkg.A").kind == "attribute" and not api.get("pkg.load").parameter("size").is_required
    assert changes(read_back(api), api) == []


@pytest.mark.parametrize(
    "code",
    [
        "from pkg import thing\n__all__ = ['thing']",
        "from ._a import thing",
        "class thing(thing): ...",
        "thing = other\nother = thing",
        "thing = list['thing']\ndef load(a: thing): ...",
        "class A: ...\nclass B(A): ...\nclass thing(A, B): ...",
    ],
)
def test_names_that_go_round_in_circles_do_not_stop_the_reading(read, code):
    circle = {"pkg/_a.py": "from ._b import thing", "pkg/_b.py": "from ._a import thing"}
    assert read({"pkg/__init__.py": code, "pkg/io.py": "A = 1", **circle}).get("pkg.io.A")


def test_every_module_that_does_not_parse_is_named_at_once(read):
    with pytest.raises(SignoteError, match=r"(?s)2 problems.*pkg/a\.py:1.*pkg/b\.py:2"):
        read({"pkg/__init__.py": "", "pkg/a.py": "def (:", "pkg/b.py": "\nclass (:"})


def test_a_class_may_inherit_from_two_hundred_others_and_no_more(read):
    def chain(length):
        return "class C0: ...\n" + "".join(f"class C{n + 1}(C{n}): ...\n" for n in range(length))

    assert len(read(chain(200)).get("pkg.C200").bases) == 200
    with pytest.raises(SignoteError, match=r"pkg/__init__\.py:202: `C201` inherits from more than 200 classes"):
        read(chain(2000))
