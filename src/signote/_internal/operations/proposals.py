"""A first draft of an entry's summary, from what the docstrings say of what is new."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from signote._internal.api.change import Change
from signote._internal.config.layout import join
from signote._internal.errors import SignoteError
from signote._internal.history.working import WorkingCode
from signote._internal.python.outline.bodies import Def
from signote._internal.python.outline.notices import described_parameters
from signote._internal.python.outline.text import ModuleText

_MAX_LENGTH = 200


def propose_summary(changes: Sequence[Change], code: WorkingCode) -> str | None:
    """From the first new symbol or parameter that has a description."""
    for change in (change for change in changes if change.kind.category == "added"):
        name = code.project.abbreviate(change.symbol)
        for docstring in _docstrings(change.symbol, code):
            text = described_parameters(docstring).get(change.parameter, "") if change.parameter else docstring
            sentence = re.split(r"(?<=\.)\s", " ".join(text.partition("\n\n")[0].split()))[0]
            if sentence and len(sentence) <= _MAX_LENGTH:
                subject = f"`{name}` takes `{change.parameter}`" if change.parameter else f"New `{name}`"
                return f"{subject}: {sentence.rstrip('.')}."
    return None


def _docstrings(path: str, code: WorkingCode) -> Iterator[str]:
    """That of a symbol's definition and, for a class, of its constructor."""
    api, source = code.api, code.source
    listed = api.resolve(path)
    if listed is None or (file := api.listed(listed).file) is None:
        return
    with suppress(SignoteError):
        tree = ModuleText(source.tree.read(join(source.root, file)), file).tree
        definitions = (node for node in ast.walk(tree) if isinstance(node, Def | ast.ClassDef))
        is_module, line = api.listed(listed).kind == "module", api.lines.get(listed)
        found = [tree] if is_module else [node for node in definitions if node.lineno == line]
        inner = [n for node in found for n in node.body if isinstance(n, Def) and n.name in ("__init__", "__new__")]
        yield from filter(None, map(ast.get_docstring, [*found, *inner]))
