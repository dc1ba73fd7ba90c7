"""One entry, or one release.yaml, from its bytes. It goes on after a mistake, so that one run shows them all."""

import hashlib
import re
import textwrap
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import yaml
from msgspec import msgpack

from signote._internal.api.kinds import KINDS, Kind
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.notes.keys import CLAIM, COMMON_CLAIM_KEYS, ENTRY, RELEASE, Form, Key
from signote._internal.notes.model import FORMAT, PLACEHOLDER, Claim, Entry, Problem, Release
from signote._internal.notes.nodes import MAX_BYTES, Node, compose
from signote._internal.notes.spelling import TYPE_SYNONYMS, find_type, keyword
from signote._internal.notes.values import READERS
from signote._internal.python.toolchain import toolchain
from signote._internal.sources.cache import Cache
from signote._internal.suggestions import nearest

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
ParsedEntry = tuple[Entry | None, Sequence[Problem]]
_MAX_REPAIRS = 10
_MAX_PROBLEMS = 100
_LIST_OF_HANDLES = re.compile(
    r"^(?:issues?|prs?|authors?) *:.*(?:\n(?: +|(?=-))[^\s#].*)*", re.IGNORECASE | re.MULTILINE
)
_PASTED_KEY = re.compile(r"^([ -]*[a-z]+:)\u00a0", re.IGNORECASE | re.MULTILINE)
_FENCED = re.compile(r"```(?:ya?ml)?\n(.*\n)```\s*", re.DOTALL)
_HANDLE = re.compile(r"(@[\w-]+) +(?=@)")
_SIGIL = re.compile(r"(?<=[\s\[,])(?:[#!](?=\d)|@(?=\w))")
_PLACEHOLDER = re.compile(
    rf"\s*(?:(?:{PLACEHOLDER}|FIXME|TBD)\s*(?:[:(]|[-\u2013\u2014]\s|$)"
    r"|(?i:todo|tbd|fixme|xxx|\.\.\.|\u2026|<[a-z]+(?: [a-z]+)+>)[\s.!]*\Z)",
    re.MULTILINE,
)
"""`TODO` alone or as a label, or `<words in brackets>`. A sentence about TODO comments is none."""


class YamlFile:
    """One file while it is being read."""

    __slots__ = ("_has_escapes", "file", "lines", "problems")

    def __init__(self, file: str) -> None:
        self.file = file
        self.lines: list[str] = []
        self.problems: list[Problem] = []
        self._has_escapes = False

    def report(self, line: int, message: str, fix: str) -> None:
        if len(self.problems) < _MAX_PROBLEMS:
            self.problems.append(Problem(self.file, line, textwrap.shorten(message[:1000], 300, placeholder="…"), fix))

    def load(self, data: bytes, form: Form) -> Node | None:
        """The file's mapping, or None if there is none to go on with."""
        try:
            root = self._compose(self._text(data))
        except SignoteError as error:
            self.report(error.line or 1, error.message, error.fix or "")
            return None
        if root is not None and not root.is_mapping and len(root.items) == 1:
            root = root.items[0]
        if root is None or not root.is_mapping:
            what = "is empty" if root is None else "holds a list" if root.items else "holds no keys"
            self.report(root.line if root else 1, f"the file {what}", f"write {form.title} like\n{form.example}")
            return None
        return root

    def fill(self, mapping: Node, form: Form) -> tuple[dict[str, Any], dict[str, int]]:
        """The values that could be read, and the line of every key that is there."""
        values: dict[str, Any] = {}
        lines: dict[str, int] = {}
        inherited: list[Node] = []
        items = iter(mapping.items)
        for typed, node in zip(items, items, strict=True):
            if len(self.problems) >= _MAX_PROBLEMS:
                break
            key = form.by_key.get(typed.text or "") or form.by_key.get(keyword(typed.text or ""))
            if typed.text == "<<" and node.is_mapping:
                inherited.append(node)
            elif key is None:
                self._report_unknown(typed, form, lines)
            elif key.name in lines:
                fix = f"merge it with the one on line {lines[key.name]}"
                self.report(
                    typed.line,
                    f"`{key.name}` is given twice",
                    "start each claim with `- `" if key.shape == "change" else fix,
                )
            else:
                lines[key.name] = node.start.line + (2 if node.style in ("|", ">") else 1)
                self._read(key, node, values)
        for node in inherited:
            more, places = self.fill(node, form)
            values, lines = more | values, places | lines
        return values, lines

    def require(self, mapping: Node, form: Form, lines: dict[str, int]) -> None:
        for name in form.required:
            if name not in lines:
                self.report(mapping.line, f"`{name}` is missing", f"write {form.title} like\n{form.example}")

    def _read(self, key: Key, node: Node, values: dict[str, Any]) -> None:
        name = key.name
        try:
            if node.text in ("~", "null") and not (node.style or key.is_required or key.shape == "expression"):
                return
            if node.is_blank and key.shape in ("type", "change", "symbol", "parameter"):
                raise SignoteError(f"`{name}` is empty", "fill it in")
            value = values[name] = READERS[key.shape](name, node, self.lines)
            if key.shape in ("markdown", "text"):
                _refuse_unwritten(key, str(value))
            if self._has_escapes:
                _refuse_escaped_controls(name, value)
        except SignoteError as error:
            self.report(error.line or node.line, error.message, error.fix or "")

    def _report_unknown(self, typed: Node, form: Form, lines: dict[str, int]) -> None:
        names = [key.name for key in form.keys]
        guess = nearest(keyword(typed.text or ""), names)
        fix = f"did you mean `{guess}`?" if guess else f"{form.title} has the keys {', '.join(names)}"
        self.report(typed.line, f"`{typed.text or typed.as_typed(self.lines)}` is not a key of {form.title}", fix)
        if guess in form.required and not any(re.match(rf"[-\s]*{guess}\s*:", line, re.I) for line in self.lines):
            # One slip is one problem: the key is not also missing.
            lines[guess] = typed.line

    def _text(self, data: bytes) -> str:
        if len(data) > MAX_BYTES:
            raise SignoteError(f"the file is larger than {MAX_BYTES >> 20} MiB", "link to long texts, or split it")
        text = decode(data, self.file)
        if not text.isascii():
            # YAML would count these as line ends, and editors do not.
            text = text.replace("\u2028", " ").replace("\u2029", " ")
            text = _PASTED_KEY.sub(r"\1 ", text)
        if fenced := _FENCED.fullmatch(text):
            text = f"\n{fenced[1]}"
        if control := CONTROL.search(text):
            fix = "save the file as UTF-8" if control[0] == "\0" else "delete it"
            self.report(text.count("\n", 0, control.start()) + 1, f"the file holds {_name(control[0])}", fix)
            text = CONTROL.sub("", text)
        if "#" in text or "@" in text or "!" in text:
            # YAML would take `#123` for a comment and refuse `@someone`. In these lists they can mean only one thing.
            text = _LIST_OF_HANDLES.sub(lambda block: _SIGIL.sub("", _HANDLE.sub(r"\1, ", block[0])), text)
        return text if text.endswith("\n") else text + "\n"

    def _compose(self, text: str) -> Node | None:
        self.lines, self._has_escapes = text.split("\n"), "\\" in text
        repaired: set[tuple[int, str]] = set()
        while True:
            try:
                root, error = compose(text), None
                if root is None or root.text is None:
                    return root
            except yaml.YAMLError as caught:
                root, error = None, caught
            from signote._internal.notes.syntax import diagnose

            if (mistake := diagnose(self.lines, error)) is None:
                return root
            if not mistake.repair or len(repaired) == _MAX_REPAIRS or (mistake.line, mistake.message) in repaired:
                raise SignoteError(mistake.message, mistake.fix, line=mistake.line)
            repaired.add((mistake.line, mistake.message))
            self.report(mistake.line, mistake.message, mistake.fix)
            self.lines[mistake.line - 1 : mistake.line - 1 + len(mistake.repair)] = mistake.repair
            text = "\n".join(self.lines)


def _refuse_unwritten(key: Key, text: str) -> None:
    if not text or _PLACEHOLDER.match(text):
        fix = "say what changed" if key.is_required else "write the text, or delete the key"
        raise SignoteError(f"`{key.name}` is {'still a placeholder' if text else 'empty'}", fix)


def _refuse_escaped_controls(key: str, value: object) -> None:
    text = "".join(value) if isinstance(value, tuple) else value
    if isinstance(text, str) and (control := CONTROL.search(text)):
        fix = "delete it; if the backslash is meant, use single quotes, in which it is no escape"
        raise SignoteError(f"`{key}` holds {_name(control[0])}", fix)


def _name(control: str) -> str:
    return f"the control character U+{ord(control):04X}"


def parse_entries(files: Sequence[tuple[bytes, str, str]], types: tuple[str, ...]) -> list[ParsedEntry]:
    """Those of a release, each from its content, file and slug. They seldom change, so the cache keeps them."""
    cache, digest = Cache("entries"), hashlib.sha256(b"%r" % (files,)).hexdigest()
    if data := cache.get(key := f"{toolchain()} {types} {digest}"):
        return msgpack.decode(data, type=list[ParsedEntry])
    parsed = [parse_entry(*file, types) for file in files]
    with suppress(UnicodeEncodeError):  # A file's name need not be text.
        cache.put(key, msgpack.encode(parsed))
    return parsed


def parse_entry(data: bytes, file: str, slug: str, types: tuple[str, ...]) -> ParsedEntry:
    """An entry with problems is kept as far as it can be read, so that its claims are still checked."""
    yaml_file = YamlFile(file)
    if (root := yaml_file.load(data, ENTRY)) is None:
        return None, yaml_file.problems
    values, lines = yaml_file.fill(root, ENTRY)
    yaml_file.require(root, ENTRY, lines)
    if values.get("type") not in types:
        values["type"] = _type(yaml_file, values["type"], lines["type"], types) if "type" in values else "other"
    if api := values.pop("api", None):
        values["claims"] = _claims(yaml_file, api)
    values.setdefault("summary", "")
    return Entry(slug, **values, file=file, lines=lines), yaml_file.problems


def _type(yaml_file: YamlFile, typed: str, line: int, types: Collection[str]) -> str:
    if found := find_type(typed, types):
        return found
    guess = find_type(nearest(keyword(typed), [*types, *TYPE_SYNONYMS]) or "", types)
    fix = f"did you mean `type: {guess}`?" if guess else f"use one of {', '.join(types)}"
    yaml_file.report(line, f"`{typed}` is not a type of entry", fix)
    return guess or "other"


def _claims(yaml_file: YamlFile, api: Node) -> tuple[Claim, ...]:
    nodes = api.items if api.text is None and not api.is_mapping else [api]
    return tuple(claim for node in nodes if not node.is_blank and (claim := _claim(yaml_file, node)))


def _claim(yaml_file: YamlFile, node: Node) -> Claim | None:
    if not node.is_mapping:
        yaml_file.report(node.line, "a claim needs `change` and `symbol`", f"write {CLAIM.title} like\n{CLAIM.example}")
        return None
    values, lines = yaml_file.fill(node, CLAIM)
    yaml_file.require(node, CLAIM, lines)
    if "change" not in values:
        return None
    kind = KINDS[values["change"]]
    for key in kind.needs:
        if key not in lines:
            yaml_file.report(node.line, f"a `{kind.name}` claim needs `{key}`", f"add `{key}:` and the name")
    for key in [key for key in values if key not in (*COMMON_CLAIM_KEYS, *kind.needs, *kind.may_have)]:
        yaml_file.report(lines[key], f"a `{kind.name}` claim has no `{key}`", _fix_for_extra(kind, key))
        del values[key]
        if key == "parameter" and kind.about != "parameters":
            return None
    if any(key not in values for key in ("symbol", *kind.needs)):
        return None
    if kind.about == "distribution":
        values["parameter"] = str(values.pop(kind.parameter_key))
    if values.get("removal"):
        values["removal"] = str(values["removal"])
    return Claim(**values, line=node.line)


def _fix_for_extra(kind: Kind, key: str) -> str:
    other = "parameter-renamed" if kind.name == "moved" else f"parameter-{kind.name}"
    if key == "parameter" and other in KINDS:
        return f"did you mean `change: {other}`?"
    if key in ("to", "default", "value") and (meant := {"default", "value"} & set(kind.may_have)):
        return f"did you mean `{meant.pop()}`?"
    return "delete it, and say it in the entry's text"


def parse_release(data: bytes, file: str, release: Release) -> tuple[Release, dict[str, int], Sequence[Problem]]:
    """The release with what its release.yaml says, and the line of each key."""
    yaml_file = YamlFile(file)
    release = replace(release, file=file)
    if (root := yaml_file.load(data, RELEASE)) is None:
        return release, {}, yaml_file.problems
    values, lines = yaml_file.fill(root, RELEASE)
    if (written := values.pop("format", FORMAT)) > FORMAT:
        # Whatever else looks wrong may be right in that format.
        message = f"this is format {written}, and this version of signote reads only format {FORMAT}"
        return release, {}, [Problem(file, lines["format"], message, "upgrade signote")]
    release = replace(release, **values)
    if release.version and release.complete and not release.date and not yaml_file.problems:
        yaml_file.report(lines.get("date", 1), "the release has no date", "add one like `date: 2026-01-31`")
    return release, lines, yaml_file.problems
