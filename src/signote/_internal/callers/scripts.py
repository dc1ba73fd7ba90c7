"""Parses one of the callers' files: a module, or the code cells of a notebook."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.python.outline.text import ModuleText
from signote._internal.sources.dependents import NOTEBOOK, Dependent

_RUNS_PYTHON = r"(?:capture|prun|time|timeit)\b"
_OPTIONS = r"(?: +(?:-[lnprsDT] *\S+|--?[a-z][\w-]*))* *"
_ASSIGNED = r"(?:[\w.,()\[\] ]+= *)?"
_CELL_MAGIC = re.compile(rf"\s*%%(?!{_RUNS_PYTHON})")
_AROUND_PYTHON = re.compile(rf"(\s*{_ASSIGNED})(?:%?%?(?!capture){_RUNS_PYTHON}(?= ){_OPTIONS}(?=[^\s=])|>>> |\.\.\. )")
_WITHOUT_SIGN = "cat|cd|conda|cp|env|load_ext|ls|mamba|matplotlib|mkdir|mv|pip|pwd|rm|run|uv"
_NO_PYTHON = re.compile(rf"(\s*)(?:{_ASSIGNED}[%!]|[?,;/]|[\w.*]+\?\??\s*$|(?:{_WITHOUT_SIGN}) +[^=\s(])")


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


def read_script(dependent: Dependent, file: str) -> Script:
    shown = dependent.shown(file)
    try:
        if file.endswith(NOTEBOOK):
            return _read_notebook(decode(dependent.read(file), shown), shown)
        text = ModuleText(dependent.read(file), shown)
    except SignoteError as error:
        fix = "correct the file, or leave it out with `--skip`"
        return Script(problems=[SignoteError(error.message, fix, shown, error.line)])
    return Script(text.tree.body, text.lines)


def _read_notebook(text: str, file: str) -> Script:
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except msgspec.DecodeError as error:
        fix = "save it with a current Jupyter, or leave it out with `--skip`"
        return Script(problems=[SignoteError(f"the notebook cannot be read: {error}", fix, file, 1)])
    script = Script()
    if notebook.metadata.kernelspec.language.lower() != "python":
        return script
    starts = [match.end() for match in re.finditer(r'"source"\s*:', text) if text[match.start() - 1] != "\\"]
    for index, cell in enumerate(notebook.cells):
        source = "".join(cell.source).replace("\r\n", "\n")
        if cell.cell_type == "code" and not _CELL_MAGIC.match(source):
            start = starts[index] if len(starts) == len(notebook.cells) else 0
            _add_cell(script, source, [(index + 1, line) for line in _lines_in(text, start, source)], file)
    return script


def _lines_in(text: str, start: int, source: str) -> Iterator[int]:
    """The line of the file that holds each line of a cell. Jupyter writes them one below the other."""
    first = text.count("\n", 0, start) + 1
    is_spread = re.compile(r"\s*\[ *\r?\n").match(text, start) is not None
    return (first + number + 1 if is_spread else first for number in range(source.count("\n") + 1))


def _add_cell(script: Script, source: str, places: Sequence[tuple[int, int]], file: str) -> None:
    """A line is taken for IPython's only if Python refuses it, since a line of Python may start with `%` too."""
    written = source.split("\n")
    indent = next((line.removesuffix(line.lstrip()) for line in written if line.strip()), "")
    lines = [line.removeprefix(indent) for line in written]
    while True:
        try:
            tree = ModuleText("\n".join(lines).encode(errors="replace"), file).tree
        except SignoteError as error:
            index = min(error.line or 1, len(lines)) - 1
            if not _make_python(lines, index):
                message = error.message.replace("the module", f"cell {places[index][0]}")
                script.problems.append(SignoteError(message, "correct the cell", file, places[index][1]))
                return
        else:
            script.body += ast.increment_lineno(tree, len(script.lines)).body
            script.lines += written
            script.places += places
            return


def _make_python(lines: list[str], index: int) -> bool:
    """Leaves the Python that one of IPython's lines runs, if any. Returns whether it is such a line."""
    if around := _AROUND_PYTHON.match(lines[index]):
        lines[index] = around[1] + lines[index][around.end() :]
    elif magic := _NO_PYTHON.match(lines[index]):
        end = next((n for n in range(index, len(lines)) if not lines[n].endswith("\\")), len(lines) - 1)
        lines[index : end + 1] = [f"{magic[1]}pass", *[""] * (end - index)]
    else:
        return False
    return True
