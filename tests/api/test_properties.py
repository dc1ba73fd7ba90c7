"""What holds for any package, tried on generated ones."""

import ast
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signote._internal.api.diff.apis import diff
from signote._internal.api.extract.read import as_successor
from signote._internal.api.kinds import KINDS
from signote._internal.api.snapshot import format_snapshot
from signote._internal.errors import SignoteError
from signote._internal.python.paths import holders, parent
from tests.support.apis import changes, content, parse, read_back

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def filled(template, *parts):
    return st.builds(template.format, *parts)


def block(statements):
    return st.lists(statements, min_size=1, max_size=3).map(lambda lines: textwrap.indent("\n".join(lines), "    "))


# Few names, so that definitions, imports and aliases often meet.
names = st.sampled_from(["a", "b", "C", "D", "_e", "io", "größe"])
modules = st.sampled_from(["pkg", "pkg.io", "pkg._core", "pkg.sub", "json", "elsewhere"])
literals = st.one_of(st.none(), st.integers(), st.text(max_size=6), st.text("'\"\\ ,=#;()->", max_size=6)).map(repr)
values = st.one_of(literals, names, filled("[{}, {}]", literals, names), filled("{}.{}({})", names, names, literals))
types = st.one_of(names, filled("list[{}] | None", names), filled("typing.Literal[{}]", literals), names.map(repr))
signatures = st.one_of(
    st.sampled_from(["", "self", "self, x, y", "x, /, *args, **kwargs"]),
    filled("self, x: {} = {}, *, y={}", types, values, values),
)
decorators = st.sampled_from(["", "", "@property\n", "@staticmethod\n", "@typing.overload\n", "@deprecated('')\n"])
members = st.one_of(
    filled("{}{}def {}({}): ...", decorators, st.sampled_from(["", "async "]), names, signatures),
    filled("def __init__({}): self.{} = 1", signatures, names),
    filled("{} = {}", names, values),
    filled("{}: {} = {}", names, types, values),
)
bases = st.one_of(
    st.sampled_from(["", "dict", "enum.Enum", "typing.NamedTuple"]), names, filled("{}, {}", names, names)
)
classes = filled("{}class {}({}):\n{}", st.sampled_from(["", "@dataclasses.dataclass\n"]), names, bases, block(members))
statements = st.one_of(
    members,
    classes,
    filled("from {} import {}", modules, st.one_of(names, st.just("*"), filled("{} as {}", names, names))),
    filled("import {} as {}", modules, names),
    filled("__all__ = {}", st.lists(names, max_size=3)),
    filled("del {}", names),
    filled("if {}:\n{}", st.one_of(names, st.just("typing.TYPE_CHECKING")), block(members)),
)
sources = st.lists(statements, max_size=5).map(lambda lines: "\n".join(["import dataclasses, enum, typing", *lines]))
packages = st.fixed_dictionaries(
    {"pkg/__init__.py": sources},
    optional=dict.fromkeys(["pkg/io.py", "pkg/io.pyi", "pkg/_core.py", "pkg/sub/__init__.py"], sources),
)


phrases = [
    *("exec(code)", "globals()", "sys.modules[__name__]", "__all__.append(a)", "super().a(", "setattr(self, a, b)"),
    *("global a", "TYPE_CHECKING", "Callable", "wraps", "a b C D io größe"),
    *["'", '"""', "\\", "(", "]", ":", ";", " ", "\f", "\u2028", "é€", "def f(x):", "x = 1", "del x"],
]
comments = st.lists(st.sampled_from(phrases)).map(lambda parts: "#" + "".join(parts))


@seeded
@given(packages, st.data())
def test_comments_leave_the_api_as_it_is(read, files, data):
    def with_comments(code):
        lines = code.split("\n")
        for index in data.draw(st.lists(st.integers(0, len(lines) - 1), min_size=1, max_size=4)):
            form = data.draw(st.sampled_from(["{line}  {comment}", "{comment}\n{line}", "{line}\n      {comment}\n"]))
            lines[index] = form.format(line=lines[index], comment=data.draw(comments))
        return "\n".join(lines)

    assert content(read({name: with_comments(code) for name, code in files.items()})) == content(read(files))


@pytest.mark.parametrize("comment", ["# Never call exec().", "# About load.", "'exec(load)'", "_reload = 1"])
def test_a_comment_or_a_string_that_reads_like_code_leaves_the_api_as_it_is(read, comment):
    files = {"pkg/__init__.py": "", "pkg/_io.py": "def load(): ...", "pkg/io.py": "from ._io import load\n"}
    assert content(read(files | {"pkg/io.py": files["pkg/io.py"] + comment})) == content(read(files))


ways_out_of_sight = st.sampled_from(
    [
        "from elsewhere import *",
        "from pkg._gone import *",
        "def __getattr__(name): return getattr(enum, name)",
        "globals().update(vars(enum))",
        "class C(elsewhere.Base): pass",
        "class D:\n    def __getattr__(self, name): ...",
        "def a(*args, **kwargs): ...",
        "try:\n    from pkg._gone import a, C\nexcept ImportError:\n    pass",
    ]
)
TAKES_AWAY = ("hidden", "removed", "moved", "kind-changed", "base-removed")


@st.composite
def edits(draw):
    """A package, and the same after a few statements and files were deleted, added or moved."""
    old = draw(packages)
    new = {name: [ast.unparse(statement) for statement in ast.parse(code).body] for name, code in old.items()}
    for _ in range(draw(st.integers(1, 3))):
        name = draw(st.sampled_from(sorted(new)))
        lines, action = (
            new[name],
            draw(st.sampled_from(["delete", "add", "hide", "move", "delete file", "rename file"])),
        )
        if action in ("delete", "move", "hide") and lines:
            line = lines.pop(draw(st.integers(0, len(lines) - 1)))
            if action == "move":
                new.setdefault("pkg/_moved.py", []).append(line)
                lines.append(f"from pkg._moved import {draw(names)}")
        if action in ("add", "hide"):
            lines.append(draw(statements if action == "add" else ways_out_of_sight))
        if action.endswith("file") and name != "pkg/__init__.py":
            del new[name]
            new |= {"pkg/other.py": lines} if action == "rename file" else {}
    return old, {name: "\n".join(lines) for name, lines in new.items()}


def spelled(symbol):
    """The parameters that a caller can rely on, or None."""
    if symbol.parameters is None or symbol.is_opaque or {p.is_variadic for p in symbol.parameters} == {True}:
        return None
    return [(p.kind, p.is_required, p.name if p.is_keyword else None) for p in symbol.parameters]


@settings(seeded, max_examples=600)
@given(edits())
def test_all_that_the_old_api_showed_is_compared_removed_or_hidden(read, files):
    old = read(files[0])
    new = as_successor(read(files[1]), old)
    found = diff(old, new)
    told = {}
    for change in (*found.changes, *found.hidden):
        for path in change.paths:
            told.setdefault(old.resolve(path), set()).add(change.change)

    def is_told(path, kinds):
        symbol = old.get(path)
        related = [path, *symbol.bases, *filter(None, [symbol.constructor_from])]
        return any(told.get(old.resolve(one), set()).intersection(kinds) for one in related if old.resolve(one))

    for path, before in old.walk():
        after = new.get(path)
        if any(is_told(start, TAKES_AWAY) for start in (path, *holders(path))) or old.resolve(path) not in old.symbols:
            continue
        if after is None:
            is_a_field = before.kind == "attribute" and is_told(parent(path), KINDS)
            assert is_a_field, f"{path} vanished"
        elif spelled(before) is not None and spelled(after) != spelled(before):
            assert is_told(path, KINDS) or new.resolve(path) not in new.symbols, f"{path} changed unseen"


@seeded
@given(packages)
def test_a_snapshot_reads_back_equal(read, files):
    api = read(files)
    assert content(read_back(api)) == content(api)


@seeded
@given(packages, packages)
def test_a_snapshot_stored_as_a_difference_gives_the_same_changes(read, old_files, new_files):
    old, new = read(old_files), read(new_files)
    base = parse(format_snapshot(old, ""))
    stored = parse(format_snapshot(new, "", base=("1.0", base)), base)
    assert content(stored.api) == content(new)
    assert changes(base.api, stored.api) == changes(old, new)


@seeded
@given(packages, st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 9), st.text(max_size=3)), min_size=5))
def test_an_edited_snapshot_gives_the_same_symbols_or_a_clear_error(read, files, edits):
    api = read(files)
    text = format_snapshot(api, "somewhere")
    for position, length, inserted in edits:
        start = position % len(text)
        with suppress(SignoteError):
            found = parse(text[:start] + inserted + text[start + length :]).api
            assert (found.symbols, found.aliases, found.types) == (api.symbols, api.aliases, api.types)


@seeded
@given(st.lists(st.one_of(st.text(), filled("{}: {}", st.sampled_from(["format", "revision", "sha256"]), literals))))
def test_arbitrary_text_is_refused_with_a_clear_error(lines):
    with pytest.raises(SignoteError, match=r"api\.txt"):
        parse("\n".join(lines))
