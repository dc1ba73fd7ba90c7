"""Writes the claim that covers a change."""

from signote._internal.api.change import Change
from signote._internal.config.model import Project
from signote._internal.notes.model import Claim

_MAX_EXPRESSION = 200


def draft_claim(change: Change, project: Project) -> Claim:
    """The claim, with the new default or value, so that it is refuted if a later change outdates it."""
    after = change.after
    parameter = after.parameter(change.parameter) if after and change.parameter else None
    replacement, removal = change.notice if "replacement" in change.kind.may_have else (None, None)
    return Claim(
        change.change,
        project.abbreviate(change.symbol),
        change.parameter,
        to=project.abbreviate(change.moved_to) if change.moved_to else change.to,
        default=_worth_stating(parameter.default) if parameter and "default" in change.kind.may_have else None,
        value=_worth_stating(after.value) if after and "value" in change.kind.may_have else None,
        replacement=replacement and project.abbreviate(replacement),
        removal=removal,
    )


def _worth_stating(expression: str | None) -> str | None:
    """The expression, unless it is a stub's `...` or too long for a release note."""
    return expression if expression and expression != "..." and len(expression) <= _MAX_EXPRESSION else None
