"""YAML as it was typed: every scalar is text, and every value knows its place.

It is built from the parser's events, because a loader has lost the lines, turned `2.10` into a number and dropped a
repeated key by the time it returns, and follows nesting and aliases without bound.
"""

from typing import Any

import yaml
from msgspec import Struct

from signote._internal.errors import SignoteError

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 20
MAX_ALIASED = 64 * 1024
"""How many characters all the aliases of one file may stand for."""

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_HARMLESS_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "timestamp", "seq", "map")}


class Node(Struct, gc=False):
    """A scalar has `text`. A list has `items`, and so has a mapping: its keys and values in turn."""

    start: yaml.Mark
    end: yaml.Mark
    text: str | None = None
    style: str | None = None
    """A scalar's quote or block sign, or the bracket that opens a collection. Empty if it has none."""
    items: "list[Node] | tuple[()]" = ()
    is_mapping: bool = False

    @property
    def line(self) -> int:
        return self.start.line + 1

    @property
    def is_blank(self) -> bool:
        return self.text == "" and not self.style

    def pairs(self) -> "list[tuple[Node, Node]]":
        return list(zip(self.items[::2], self.items[1::2], strict=True))

    def as_typed(self, lines: list[str]) -> str:
        """The value as it stands in the file, quotes and brackets included."""
        if self.start.line == self.end.line:
            return lines[self.start.line][self.start.column : self.end.column]
        *above, last = lines[self.start.line : self.end.line + 1]
        return "\n".join([*above, last[: self.end.column]])[self.start.column :]


def compose(text: str) -> Node | None:
    """The file's one document. Raises `yaml.YAMLError` where it is not YAML, and SignoteError past a limit."""
    next_event = _Parser(text).get_event
    anchors = _Anchors() if "&" in text or "*" in text or "!" in text else None
    documents: list[Node] = []
    items = documents
    open_nodes: list[tuple[Node, list[Node]]] = []
    while event := next_event():
        kind = type(event)
        if kind is yaml.ScalarEvent:
            node = Node(event.start_mark, event.end_mark, event.value, event.style)
            items.append(node)
            if anchors:
                anchors.open(event, node)
                anchors.close(node)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            is_mapping = kind is yaml.MappingStartEvent
            inner: list[Node] = []
            bracket = ("{" if is_mapping else "[") if event.flow_style else ""
            node = Node(event.start_mark, event.end_mark, None, bracket, inner, is_mapping)
            items.append(node)
            open_nodes.append((node, items))
            items = inner
            if len(open_nodes) > MAX_DEPTH:
                message = f"lists and mappings are nested more than {MAX_DEPTH} deep"
                raise SignoteError(message, "put the value in quotes if it is text", line=node.line)
            if anchors:
                anchors.open(event, node)
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            node, items = open_nodes.pop()
            node.end = event.end_mark
            if anchors:
                anchors.close(node)
        elif kind is yaml.AliasEvent and anchors:
            items.append(anchors.follow(event))
    return _only(documents)


def try_compose(text: str) -> Node | None:
    try:
        return compose(text)
    except (yaml.YAMLError, SignoteError):
        return None


def _only(documents: list[Node]) -> Node | None:
    written = [node for node in documents if not node.is_blank]
    if len(written) > 1:
        raise SignoteError(
            "`---` starts a second document, and a file holds only one",
            "move it to a file of its own, or indent the `---` if it is part of a text",
            line=written[1].line,
        )
    return written[0] if written else None


class _Anchors:
    """What `&name` marked, and how much `*name` has repeated of it."""

    def __init__(self) -> None:
        self._open: dict[int, tuple[str, int]] = {}
        self._marked: dict[str, tuple[Node, int]] = {}
        self._repeated = 0

    def open(self, event: Any, node: Node) -> None:
        if event.tag and event.tag not in _HARMLESS_TAGS:
            raise yaml.MarkedYAMLError(problem="found a `!` tag", problem_mark=event.start_mark)
        if event.anchor:
            self._open[id(node)] = event.anchor, self._repeated

    def close(self, node: Node) -> None:
        if opened := self._open.pop(id(node), None):
            name, repeated_before = opened
            self._marked[name] = node, node.end.index - node.start.index + self._repeated - repeated_before

    def follow(self, event: Any) -> Node:
        if event.anchor not in self._marked:
            raise yaml.MarkedYAMLError(problem="found an alias without an anchor", problem_mark=event.start_mark)
        node, size = self._marked[event.anchor]
        self._repeated += size
        if self._repeated > MAX_ALIASED:
            message = f"the aliases stand for more than {MAX_ALIASED // 1024} KiB"
            raise SignoteError(message, "write the values out", line=event.start_mark.line + 1)
        return node
