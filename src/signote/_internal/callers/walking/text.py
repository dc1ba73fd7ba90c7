"""Parses one of the callers' files: a module, or the code cells of a notebook."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.python.outline.text import ModuleText

NOTEBOOK = ".ipynb"
_MAGIC = re.compile(r"^([ \t]*)(?:(?:[\w, ]+= *)?[%!](?!=)\S|\?|[\w.]+\?\??$).*(?:(?<=\\)\n.*)*", re.MULTILINE)
_TIMED = re.compile(r"^([ \t]*)%time(?:it)? +(?!-)", re.MULTILINE)
_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_PYTHON_CELLS = ("capture", "prun", "time", "timeit")


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Kernel(msgspec.Struct):
    language: str = "python"


class _Metadata(msgspec.Struct):
    kernelspec: _Kernel = msgspec.field(default_factory=_Kernel)


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)


@dataclass
class Script:
    """A notebook's cells count as one module, with their lines numbered through."""

    body: list[ast.stmt] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    places: list[tuple[int, int]] = field(default_factory=list)
    """In a notebook: for each line, its cell's number and its line in the file."""
    problems: list[SignoteError] = field(default_factory=list)


def read_script(code: bytes, file: str) -> Script:
    """Raises SignoteError if it is of no use at all."""
    if file.endswith(NOTEBOOK):
        return _read_notebook(decode(code, file), file)
    try:
        text = ModuleText(code, file)
    except SignoteError as error:
        raise SignoteError(error.message, "correct the file, or leave it out with `--skip`", file, error.line) from None
    return Script(text.tree.body, text.lines)


def _read_notebook(text: str, file: str) -> Script:
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except msgspec.DecodeError as error:
        fix = "save it with a current Jupyter, or leave it out with `--skip`"
        raise SignoteError(f"the notebook cannot be read: {error}", fix, file, 1) from None
    script = Script()
    if notebook.metadata.kernelspec.language.lower() != "python":
        return script
    starts = [match.end() for match in re.finditer(r'(?<!\\)"source"\s*:', text)]
    for index, cell in enumerate(notebook.cells):
        source = "".join(cell.source)
        magic = _CELL_MAGIC.match(source)
        if cell.cell_type == "code" and (magic is None or magic[1] in _PYTHON_CELLS):
            start = starts[index] if len(starts) == len(notebook.cells) else 0
            _add_cell(script, source, [(index + 1, line) for line in _lines_in(text, start, cell)], file)
    return script


def _lines_in(text: str, start: int, cell: _Cell) -> Iterator[int]:
    """The line of the file that holds each line of a cell. Jupyter writes them one below the other."""
    first = text.count("\n", 0, start) + 1
    is_spread = re.compile(r"\s*\[ *\n").match(text, start) is not None
    count = "".join(cell.source).count("\n") + 1
    return (first + number + 1 if is_spread else first for number in range(count))


def _add_cell(script: Script, source: str, places: Sequence[tuple[int, int]], file: str) -> None:
    # IPython's own lines are taken out only if the cell has any, since a line of Python may start with `%` too.
    without_magic = _MAGIC.sub(lambda match: match[1] + "pass" + "\n" * match[0].count("\n"), _TIMED.sub(r"\1", source))
    for attempt in dict.fromkeys((source, without_magic)):
        try:
            tree = ModuleText(attempt.encode(errors="replace"), file).tree
        except SignoteError as error:
            cell, line = places[min(error.line or 1, len(places)) - 1]
            problem = SignoteError(error.message.replace("the module", f"cell {cell}"), "correct the cell", file, line)
        else:
            script.body += ast.increment_lineno(tree, len(script.lines)).body
            script.lines += source.split("\n")
            script.places += places
            return
    script.problems.append(problem)
