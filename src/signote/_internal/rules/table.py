"""Every rule as a row of data. The rows feed the severities, `signote explain` and the manual."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from signote._internal.config.load import setting_line
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.errors import SignoteError
from signote._internal.rules.finding import Finding, Severity
from signote._internal.suggestions import did_you_mean


@dataclass(frozen=True)
class Rule:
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
        "That is broken YAML, an unknown or repeated key, empty or placeholder text, text that YAML would cut off at "
        "` #`, or a stray file. The finding shows the corrected line where there is one.",
        "type: fix\n# YAML takes everything from the hash on for a comment.\nsummary: Fixed issue #12 for good.",
    ),
    Rule(
        "unknown-symbol",
        "error",
        "a claim's symbol is in neither API",
        "Name the symbol by a public path, not by the private module that defines it. The finding suggests the "
        "nearest name. If something was added and taken back before a release, delete its claim.",
        "# The function is pkg.send.\napi:\n  - change: added\n    symbol: pkg.sned",
    ),
    Rule(
        "false-claim",
        "error",
        "the signatures refute a claim",
        "The finding shows both signatures, and the release in which the change did happen, if there is one. Correct "
        "the claim, move the entry, or delete it if the change was taken back. Where source cannot show a true "
        "claim, add `unchecked: <reason>` to it.",
        "# send(data) became send(data, timeout=30).\n"
        "api:\n  - change: parameter-added\n    symbol: pkg.send\n    parameter: timeout\n    default: None",
    ),
    Rule(
        "undocumented-change",
        "error",
        "an API change has no claim",
        "Run `signote new`, or paste the YAML from the finding into an entry. A change that readers need not hear of "
        "goes into an entry of type `internal`, and a misreading into the `ignore` setting. For `type-changed` and "
        "`value-changed` this is at most a warning, and a note for a wider parameter or a narrower result. "
        "A release with `complete: false` is exempt, but `signote lint` "
        "still asks for the changes that a branch itself makes.",
        "# send(data) became send(data, timeout=None), and the entry has no `api`.\n"
        "type: feature\nsummary: Sending can time out.",
    ),
    Rule(
        "unmarked-break",
        "error",
        "a breaking change's entry has neither `type: breaking` nor a `migration`",
        "Readers look for what breaks first, so the entry has to say so. A parameter that goes in before others "
        "breaks callers who pass those by position. An `internal` entry is never published, and so cannot tell a "
        "break. In an imported release, only `signote import` reports it.",
        "# send(data, retries=3) became send(data, timeout=None, retries=3).\n"
        "type: feature\nsummary: Sending can time out.\n"
        "api:\n  - change: parameter-added\n    symbol: pkg.send\n    parameter: timeout",
    ),
    Rule(
        "missing-entry",
        "error",
        "a branch changes the package's source and adds, edits or deletes no entry",
        "Only `signote lint` reports this, and not for a change to comments, docstrings or formatting alone. If users "
        "will not notice the change, record that decision with an entry of type `internal`. "
        "The `exempt` setting frees paths, labels and authors from this rule.",
        "# This is enough for a refactoring.\ntype: internal\nsummary: Split the parser into two modules.",
    ),
    Rule(
        "version-too-small",
        "error",
        "a release's version hides a break or a feature",
        "Only `signote release` reports this. Counted from the last final release, a break needs a new major "
        "version, and a feature or a deprecation a new minor one. Before 1.0, a break needs a new minor version and "
        'anything else may be a patch. Experimental symbols get a note. Only `versioning = "semver"` has this rule.',
        "# After 1.4.2, this needs at least 1.5.0.\ntype: feature\nsummary: Sending can time out.",
    ),
    Rule(
        "nothing-to-check",
        "error",
        "the settings or the code leave no API to check",
        "That is an `exclude` that covers the whole package, `export-decorators` that declare nothing, "
        "`undocumented-change` and `false-claim` both turned off, "
        "a branch that changes the package of a history-only project, or a package of which source shows not one "
        "signature because all of it is compiled or generated. If checking the names alone is enough for you, turn "
        "this rule off. Before the first release, a package without signatures gets a warning.",
        "# pkg/__init__.py is `from ._native import send`, and there is no _native.pyi.\ntype: fix\nsummary: Faster.",
    ),
    Rule(
        "hidden-api",
        "warning",
        "the baseline showed a name or a signature, and the code may still have it but no longer shows it",
        "It became compiled or another distribution's, takes `(*args, **kwargs)` now, or went beside a new "
        "`__getattr__`, foreign base class or foreign star import. From here on, a break in it would go unseen. Add "
        'a stub, or a claim about it with `unchecked`, or a row in the `ignore` setting with `change = "hidden"`. In '
        "a release that is out this is a note.",
        "# `def close()` became `from otherlib import close`. This settles it.\n"
        "api:\n  - change: behavior-changed\n    symbol: pkg.close\n    unchecked: otherlib takes the same arguments.",
    ),
    Rule(
        "weakened-check",
        "warning",
        "a branch's own edit of a setting or of `complete` hides a finding, or it rewrites a snapshot",
        "Only `signote lint` reports this, with the severity that the merge base's settings give it. It names what "
        "is hidden, so that a reviewer can agree; once the branch is merged, the warning ends. It is an error if the "
        "branch gives a release that is out another API than that release's code has.",
        "# The branch deletes pkg.close, and adds it to `exclude`.\ntype: internal\nsummary: Tidy up.",
    ),
    Rule(
        "outdated-snapshot",
        "warning",
        "two APIs were read by different revisions of signote or with other settings, and differ where that matters",
        "The finding lists the differences that were left out. All else was compared. It comes up only where the "
        "older release's code is out of reach, as in a shallow clone; `signote snapshot --refresh` ends it. In a "
        "release that is out this is a note.",
        "# 1.0.0 was recorded before `deprecation-decorators` was set, and its tag is not here.\n"
        "api:\n  - change: deprecated\n    symbol: pkg.close",
    ),
    Rule(
        "untracked-entry",
        "warning",
        "git does not track an unreleased entry",
        "Only `signote lint` reports this. The entry counts here, but the pull request would not have it. In "
        "pre-commit's `pre-push` stage this is an error, and the entry has to be committed.",
        "# `signote new` wrote this, and nobody ran `git add`.\ntype: fix\nsummary: Sending no longer hangs.",
    ),
    Rule(
        "unverifiable-claim",
        "warning",
        "source cannot settle a claim",
        "That is compiled code, a parameter that `**kwargs` may take, another distribution's object, a deprecation "
        "with no marker in the source, or a claim with `unchecked`. It is only a note once an `unchecked` claim has "
        "shipped, and for a symbol that the `exclude` or `ignore` setting covers.",
        "# The function is send(data, **options).\n"
        "api:\n  - change: parameter-added\n    symbol: pkg.send\n    parameter: timeout",
    ),
    Rule(
        "unknown-name",
        "warning",
        "prose names `pkg.something` in backticks, and it is in neither API",
        "Summaries, details, migrations, highlights and a claim's `replacement` are looked at. Code blocks, private "
        "names and excluded names are not. In an imported release, only `signote import` reports it.",
        "# The function is pkg.send.\ntype: fix\nsummary: |\n  `pkg.sned` no longer hangs.",
    ),
    Rule(
        "removed-without-deprecation",
        "warning",
        "a name or a parameter is about to go, and no release has deprecated it",
        "A marker in the last final release's source counts, and so does a `deprecated` claim up to that release. A "
        "move or a rename takes the old name away too. Experimental symbols get a note. Releases that are already "
        "out are not looked at.",
        "# The last release had pkg.close, and no warning about it.\napi:\n  - change: removed\n    symbol: pkg.close",
    ),
    Rule(
        "overdue-removal",
        "warning",
        "something deprecated is still there in or after the release that was to remove it",
        "Remove it, or change `removal` in the entry that announced it. Experimental symbols get a note.",
        "# 2.0.0 is out, and still has pkg.close.\n"
        "api:\n  - change: deprecated\n    symbol: pkg.close\n    removal: 2.0.0",
    ),
    Rule(
        "already-shipped",
        "warning",
        "an unreleased entry has the slug and the summary of one that is already out",
        "A merge or a cherry-pick has probably brought the file back: delete it. If the other copy is in a patch "
        "release from a maintenance branch, this is a backport, and only a note.",
        "# This is both changelog/1.1.0/timeout.yaml and changelog/unreleased/timeout.yaml.\n"
        "type: feature\nsummary: Sending can time out.",
    ),
    Rule(
        "late-entry",
        "warning",
        "a branch adds an entry to a release that is already out",
        "Only `signote lint` reports this. The entry most likely belongs in `unreleased`. If it does complete the "
        "old notes, merge the branch as it is: the warning ends there.",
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
