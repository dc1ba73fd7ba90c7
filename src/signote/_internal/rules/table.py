"""Every rule as a row of data. The rows feed the severities, `signote explain` and the manual."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from signote._internal.config.load import setting_line
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.errors import SignoteError
from signote._internal.rules.finding import Finding, Severity
from signote._internal.suggestions import did_you_mean


class Rule(Struct, frozen=True):
    id: str
    default: Severity
    summary: str
    """Completes "It fires when"."""
    explanation: str
    example: str
    """YAML, with comments that say what happened to the code."""


_ROWS = (
    Rule(
        "invalid-entry",
        "error",
        "a file in the changelog cannot be read as it was meant",
        "The file has broken YAML, an unknown or repeated key, empty or placeholder text, or text that YAML would cut "
        "off at ` #`. Or it does not belong in the changelog's folder.",
        "type: fix\n# YAML takes everything from the hash on for a comment.\nsummary: Fixed issue #12 for good.",
    ),
    Rule(
        "unknown-symbol",
        "error",
        "a claim's symbol exists neither before nor after the release",
        "Name the symbol by a public path, not by the private module that defines it. "
        "If something was added and taken back before a release, delete its claim.",
        "# The function is pkg.send.\napi:\n  - change: added\n    symbol: pkg.sned",
    ),
    Rule(
        "false-claim",
        "error",
        "the signatures show that a claim is false",
        "Correct the claim, move the entry to the release that made the change, "
        "or delete it if the change was taken back. `unchecked` does not excuse it: if "
        "signote has misread the code, add a row to the `ignore` setting.",
        "# send(data) became send(data, timeout=30).\n"
        "api:\n  - change: parameter-added\n    symbol: pkg.send\n    parameter: timeout\n    default: None",
    ),
    Rule(
        "undocumented-change",
        "error",
        "an API change has no claim",
        "Run `signote new`, or paste the YAML from the finding into an entry. If readers need not hear of the change, "
        "give the entry the type `internal`. If signote has misread the code, use the `ignore` setting. For "
        "`type-changed` and `value-changed`, this finding is at most a warning. For a wider parameter type or a "
        "narrower return type, it is a note.",
        "# send(data) became send(data, timeout=None), and the entry has no `api`.\n"
        "type: feature\nsummary: Sending can time out.",
    ),
    Rule(
        "unmarked-break",
        "error",
        "a breaking change's entry has neither `type: breaking` nor a `migration`",
        "Readers look first for what breaks, so the entry has to say so. A common case is a new parameter in front of "
        "others, which breaks callers who pass those by position. An `internal` entry is never published, so it "
        "cannot announce a break. For an imported release, only `signote import` reports this.",
        "# send(data, retries=3) became send(data, timeout=None, retries=3).\n"
        "type: feature\nsummary: Sending can time out.\n"
        "api:\n  - change: parameter-added\n    symbol: pkg.send\n    parameter: timeout",
    ),
    Rule(
        "missing-entry",
        "error",
        "a branch changes the package's source and neither adds nor edits an entry",
        "Only `signote lint` reports this. Deleting an entry counts only along with the change that it claims. If "
        "users will not notice the change, record that decision with an entry of type `internal`. The `exempt` "
        "setting turns this rule off for certain paths, labels and authors.",
        "# For a refactoring, this entry is the fix.\ntype: internal\nsummary: Split the parser into two modules.",
    ),
    Rule(
        "version-too-small",
        "error",
        "a release's version is too small for its breaks or features",
        'Only `signote release` reports this, and only with `versioning = "semver"`. It looks at all changes since '
        "the last final release. A break needs a new major version, and a feature or a deprecation needs a new minor "
        "version. Before 1.0, a break needs a new minor version, and anything else may be a patch.",
        "# After 1.4.2, this needs at least 1.5.0.\ntype: feature\nsummary: Sending can time out.",
    ),
    Rule(
        "nothing-to-check",
        "error",
        "the settings or the code leave no API to check",
        "A check that looks at nothing would always pass. There are five cases. `exclude` covers the whole "
        "package. `export-decorators` matches no declaration. `undocumented-change` and `false-claim` are both off. A "
        "branch changes the package, but the project has `source = false`. Or the source shows no signature at all, "
        "because the whole package is compiled or generated. That last case is only a warning before the first "
        "release, and lint spares a branch that leaves the package alone. If "
        "checking the names alone is enough for you, turn this rule off.",
        "# pkg/__init__.py is `from ._native import send`, and there is no _native.pyi.\ntype: fix\nsummary: Faster.",
    ),
    Rule(
        "hidden-api",
        "error",
        "a name or a signature may still exist, but the source no longer shows it",
        "For example, it is now compiled, comes from another distribution, or may be served by a new `__getattr__` or "
        "star import. From now on, signote would not notice a break in it. Add a stub, or a claim about the symbol "
        'with `unchecked: <reason>`, or a row with `change = "hidden"` to the `ignore` setting. In a release that is '
        "already out, `check` reports this as a note.",
        "# `def close()` became `from otherlib import close`. This claim is the fix.\n"
        "api:\n  - change: behavior-changed\n    symbol: pkg.close\n    unchecked: otherlib takes the same arguments.",
    ),
    Rule(
        "broken-import",
        "error",
        "an import of the package's own module or name must fail, `__all__` lists a name that does not exist, or a "
        "command's target is gone",
        "signote looks at the imports that run when a module is imported, but not at those in a function, a `try` or "
        "a test module. A module without a file counts as generated if git ignores it, if it has a stub or native "
        "source, or if the baseline imported it without a file too. A stub does not replace deleted code, unless the "
        "project compiles something.",
        "# _util.py no longer has `pad`, and _core.py still imports it. No entry mends that.\n"
        "type: internal\nsummary: Rename a helper.",
    ),
    Rule(
        "weakened-check",
        "error",
        "a branch hides a finding by editing a setting or `complete`, or rewrites a snapshot",
        "Only `signote lint` reports this, with the severity that the merge base's settings give it. Merge such an "
        "edit first, in a branch that has no code and no claim: there it is at most a warning. So is a new `ignore` "
        "row for one symbol, or a new exempt label, in any branch. "
        "A snapshot that does not match its release's code is always an error.",
        "# The branch deletes pkg.close, and adds it to `exclude`.\ntype: internal\nsummary: Tidy up.",
    ),
    Rule(
        "outdated-snapshot",
        "note",
        "a shipped release and the one before it were read by different versions of signote, or with other settings",
        "Such readings are never compared, since the same code would seem to have changed. To compare the two, run "
        "`signote snapshot --refresh` in a full clone.",
        "# 1.0.0 was recorded before `deprecation-decorators` was set, and 1.1.0 after.\n"
        "api:\n  - change: deprecated\n    symbol: pkg.close",
    ),
    Rule(
        "untracked-entry",
        "warning",
        "git does not track an unreleased entry",
        "Only `signote lint` reports this. The entry counts on your machine, but the pull request would not have it.",
        "# `signote new` wrote this, and nobody ran `git add`.\ntype: fix\nsummary: Sending no longer hangs.",
    ),
    Rule(
        "unverifiable-claim",
        "error",
        "the source does not show whether a claim is true",
        "The claim is about compiled code, a parameter that `**kwargs` may take, another distribution's object, or a "
        "deprecation that the source does not mark. Make sure of it yourself, and add `unchecked: <reason>` to the "
        "claim. It is then a note, as it is for a symbol that `exclude` or `ignore` covers. In a release that is "
        "already out, `check` reports it as a warning.",
        "# The function is send(data, **options).\n"
        "api:\n  - change: parameter-added\n    symbol: pkg.send\n    parameter: timeout",
    ),
    Rule(
        "unknown-name",
        "warning",
        "a note has `pkg.something` in backticks, and that name exists neither before nor after the release",
        "signote looks at summaries, details, migrations, highlights and a claim's `replacement`. It skips code "
        "blocks, private names and excluded names. For an imported release, only `signote import` reports this.",
        "# The function is pkg.send.\ntype: fix\nsummary: |\n  `pkg.sned` no longer hangs.",
    ),
    Rule(
        "removed-without-deprecation",
        "warning",
        "an unreleased change removes a name or a parameter that no release has deprecated",
        "A name counts as deprecated if the source of the last final release marks it so, or if that release or an "
        "earlier one has a `deprecated` claim for it. Moving or renaming something also removes its old name.",
        "# The last release had pkg.close, and no warning about it.\napi:\n  - change: removed\n    symbol: pkg.close",
    ),
    Rule(
        "overdue-removal",
        "warning",
        "something deprecated is still there in or after the release that was to remove it",
        "Remove it, or change `removal` in the entry that announced the deprecation.",
        "# 2.0.0 is out, and still has pkg.close.\n"
        "api:\n  - change: deprecated\n    symbol: pkg.close\n    removal: 2.0.0",
    ),
    Rule(
        "already-shipped",
        "warning",
        "an unreleased entry has the slug and the summary of one that is already out",
        "A merge or a cherry-pick has probably brought the file back, so delete it. If the other copy is in a patch "
        "release from a maintenance branch, the entry is a backport, and this is only a note.",
        "# This is both changelog/1.1.0/timeout.yaml and changelog/unreleased/timeout.yaml.\n"
        "type: feature\nsummary: Sending can time out.",
    ),
    Rule(
        "late-entry",
        "warning",
        "a branch adds an entry to a release that is already out",
        "Only `signote lint` reports this. The entry most likely belongs in `unreleased`. If you do mean to add to "
        "the old notes, merge the branch as it is. The warning ends once it is merged.",
        "# The branch adds this as changelog/1.1.0/hang.yaml.\ntype: fix\nsummary: Sending no longer hangs.",
    ),
)
RULES: Mapping[str, Rule] = {rule.id: rule for rule in _ROWS}


def find_rule(name: str) -> Rule:
    spelling = name.strip().lower().replace("_", "-")
    if spelling not in RULES:
        raise SignoteError(
            f"there is no rule `{name}`", did_you_mean(spelling, RULES) or "`signote explain` lists them"
        )
    return RULES[spelling]


def severities(project: Project) -> Mapping[str, Severity | None]:
    """Each rule's severity in this project; None if it is off."""
    chosen: dict[str, Severity | None] = {rule.id: rule.default for rule in _ROWS}
    for name, severity in project.rules.items():
        try:
            chosen[find_rule(name).id] = None if severity == "off" else severity
        except SignoteError as error:
            raise SignoteError(error.message, error.fix, PYPROJECT, setting_line(project, "rules", name)) from None
    return chosen


def configured(findings: Iterable[Finding], project: Project) -> Iterator[Finding]:
    """A rule gives each finding the highest severity that it may have. This lowers it to the project's choice."""
    chosen = severities(project)
    for finding in findings:
        if severity := chosen[finding.rule]:
            yield finding if finding.is_firm else finding.at_most(severity)
