"""Binds one call's arguments to the old and to the new signature, and tells where the two part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from signote._internal.api.change import Change
from signote._internal.api.extract.symbols import messages_of
from signote._internal.api.kinds import KindName
from signote._internal.api.signature import focused_signature
from signote._internal.callers.library.signatures import Signature
from signote._internal.callers.uses import Level, Use
from signote._internal.callers.values import Argument, Call
from signote._internal.python.expressions import parse_expression
from signote._internal.python.parameters import Parameter
from signote._internal.python.values import UNKNOWN, compute
from signote._internal.suggestions import counted


def judge_arguments(call: Call, path: str, old: Signature, new: Signature, changes: Sequence[Change]) -> list[Use]:
    """`changes` are those that the diff has for the function."""
    if _missing(call, old) and not old.reshapers - new.reshapers:
        return []  # It did not work before either, or something that is not seen here supplies the argument.
    binder = _Binder(call, path, old, new, changes)
    uses = [*binder.by_position(), *binder.by_keyword()]
    # An argument that was refused or went astray leaves its parameter empty. That is the same fault.
    return uses if any(use.level == "breaks" for use in uses) else [*uses, *binder.left_out()]


@dataclass(frozen=True)
class _Binder:
    call: Call
    path: str
    old: Signature
    new: Signature
    changes: Sequence[Change]

    def by_position(self) -> Iterator[Use]:
        """Up to the first that goes astray, since the rest follow from that."""
        for number, argument in enumerate(self.call.positional, 1):
            was, now = self.old.at(number - 1), self.new.at(number - 1)
            if was and now and was.name == now.name:
                if now.is_deprecated and not was.is_deprecated:
                    yield self._deprecated(now.name, argument)
                continue
            use = self._astray(number, argument, was, now) if now else self._spare(number, argument, was)
            if use:
                # A new decorator may put old calls right, and compiled code may not take positions as its stub shows.
                is_compiled = use.raises is None and (self.new.symbol.file or "").endswith(".pyi")
                is_doubtful = is_compiled or self.new.reshapers - self.old.reshapers
                yield replace(use, level="may-break") if is_doubtful else use
                return

    def by_keyword(self) -> Iterator[Use]:
        for name, argument in self.call.keywords.items():
            now = self.new.reception(name)
            if now in ("named", "read") or (was := self.old.reception(name)) in (now, "refused"):
                continue
            if now == "warns":
                yield self._deprecated(name, argument)
            elif now == "refused":
                yield self._refused(name, argument)
            elif was != "read":
                message = f"{self.path} no longer names `{name}`, and its `**` parameter may not take it"
                yield self._use("may-break", "parameter-removed", name, argument.line, message)

    def left_out(self) -> Iterator[Use]:
        line = self.call.line
        for name in _missing(self.call, self.new)[:1]:
            kind: KindName = "parameter-required" if self.old.symbol.parameter(name) else "parameter-added"
            yield self._use("breaks", kind, name, line, f"{self.path} now needs `{name}`", f"pass `{name}`")
        for now in _not_given(self.call, self.new):
            was = self.old.symbol.parameter(now.name)
            if was and _differ(_literal(was.default), _literal(now.default)):
                message = f"the default of `{now.name}` in {self.path} was {was.default}, and is now {now.default}"
                fix = f"pass `{now.name}={was.default}` to keep the old default"
                yield replace(self._use("may-break", "default-changed", now.name, line, message, fix), raises=None)

    def _refused(self, name: str, argument: Argument) -> Use:
        level: Level = "breaks" if argument.is_certain else "may-break"
        if (kept := self.new.symbol.parameter(name)) and kept.is_positional:
            message, fix = f"{self.path} takes `{name}` only by position", f"pass `{name}` by position"
            return self._use(level, "parameter-kind-changed", name, argument.line, message, fix)
        use = self._use(level, "parameter-removed", name, argument.line, f"{self.path} no longer takes `{name}`")
        return replace(use, notice=_notice(self.old, name))

    def _spare(self, number: int, argument: Argument, was: Parameter | None) -> Use | None:
        """An argument that the new signature has no place for."""
        if was is None and not self.old.reshapers - self.new.reshapers:
            return None
        keyword_only = [p for p in self.old.parameters if p.kind == "keyword-only"]
        meant = was or next(iter(keyword_only), None)  # The decorator that is gone handed it on to that one.
        if meant and (now := self.new.symbol.parameter(meant.name)) and now.is_keyword:
            message, fix = f"{self.path} takes `{now.name}` only by keyword", f"pass `{now.name}` by keyword"
            return self._use("breaks", "parameter-kind-changed", now.name, argument.line, message, fix)
        message = f"{self.path} no longer takes {counted(number, 'argument')} by position"
        return self._use("breaks", "parameter-removed", meant.name if meant else None, argument.line, message)

    def _astray(self, number: int, argument: Argument, was: Parameter | None, now: Parameter) -> Use | None:
        """An argument that goes to a parameter of another name."""
        if was is None or was.is_variadic:
            return None
        kept = self.new.symbol.parameter(was.name)
        level: Level = "breaks"
        if now.is_variadic:
            if kept is None:
                return None
            level = "may-break" if self.new.sorts_extras(was.name) else level
        elif kept is None and self.old.symbol.parameter(now.name) is None:
            if not any(c.change == "parameter-removed" and c.parameter == was.name for c in self.changes):
                return None  # It is the same parameter under a new name.
            level = "may-break"
        kind: KindName = "parameter-reordered" if self.old.symbol.parameter(now.name) else "parameter-added"
        target = f"*{now.name}" if now.is_variadic else now.name
        message = f"argument {number} of {self.path} went to `{was.name}`, and now goes to `{target}`"
        if kept is None:
            use = self._use(level, "parameter-removed", was.name, argument.line, message, None, now.name)
        else:
            fix = f"pass `{was.name}` by keyword" if kept.is_keyword else "put the arguments in the new order"
            use = self._use(level, kind, now.name, argument.line, message, fix, was.name)
        return replace(use, raises="TypeError" if now.name in self.call.keywords else None)

    def _deprecated(self, name: str, argument: Argument) -> Use:
        use = self._use("deprecated", "deprecated", name, argument.line, f"`{name}` of {self.path} is deprecated")
        return replace(use, raises=None, notice=_notice(self.new, name))

    def _use(
        self,
        level: Level,
        kind: KindName,
        parameter: str | None,
        line: int,
        message: str,
        fix: str | None = None,
        other: str | None = None,
    ) -> Use:
        focus = {name for name in (parameter, other) if name}
        before, after = (focused_signature(self.path, side.symbol, focus) for side in (self.old, self.new))
        return Use(level, kind, self.path, message, parameter, fix, before, after, "TypeError", line=line)


def _not_given(call: Call, signature: Signature) -> Iterator[Parameter]:
    """The parameters that a call surely leaves out."""
    for position, parameter in enumerate(signature.parameters):
        by_position = parameter.is_positional and (position < len(call.positional) or call.has_more_positional)
        by_keyword = parameter.is_keyword and (parameter.name in call.keywords or call.has_more_keywords)
        if not (parameter.is_variadic or by_position or by_keyword):
            yield parameter


def _missing(call: Call, signature: Signature) -> list[str]:
    return [parameter.name for parameter in _not_given(call, signature) if parameter.is_required]


def _literal(default: str | None) -> Any:
    node = parse_expression(default) if default else None
    return UNKNOWN if node is None else compute(node)


def _differ(was: Any, now: Any) -> bool:
    """A default of another type, such as `None` or a sentinel, stands for a value that the code then picks."""
    return type(was) is type(now) and was != now


def _notice(signature: Signature, parameter: str) -> str | None:
    return messages_of(signature.function).get(parameter) if signature.function else None
