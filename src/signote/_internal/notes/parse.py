"""One entry, or one release.yaml, from its bytes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from signote._internal.api.kinds import KINDS, Kind
from signote._internal.notes.keys import CLAIM, COMMON_CLAIM_KEYS, ENTRY, RELEASE
from signote._internal.notes.model import FORMAT, Claim, Entry, Problem, Release
from signote._internal.notes.nodes import Node
from signote._internal.notes.spelling import TYPE_SYNONYMS, find_type, keyword
from signote._internal.notes.yaml_file import YamlFile
from signote._internal.suggestions import nearest


# A lint reads the changelog at two commits, which share nearly every file.
@lru_cache(maxsize=50_000)
def parse_entry(data: bytes, file: str, slug: str, types: tuple[str, ...]) -> tuple[Entry | None, Sequence[Problem]]:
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
