"""The figures as Markdown."""

from collections.abc import Iterable, Mapping

from scripts.accuracy_checks.comparing import Comparison, Outcome
from scripts.accuracy_checks.edits import BREAKS
from scripts.accuracy_checks.planting import Trial


def interpreter_table(results: Mapping[str, Comparison]) -> str:
    def row(label: str, comparisons: list[Comparison]) -> list[str]:
        signatures = [outcome for each in comparisons for outcome in each.signatures]
        return [
            label,
            f"{len(signatures):,}",
            *(_count(signatures, verdict) for verdict in ("same", "not shown", "different")),
            _share([outcome for each in comparisons for outcome in each.changes], "reported"),
            _share([outcome for each in comparisons for outcome in each.alarms], "false alarm"),
        ]

    header = ["releases", "signatures", "the same", "not shown", "different", "changes reported", "false alarms"]
    return _table(header, [*(row(label, [each]) for label, each in results.items()), row("all", [*results.values()])])


def planted_table(results: Mapping[str, Trial]) -> str:
    def row(label: str, trials: list[Trial]) -> list[str]:
        by_kind = [[outcome for each in trials for outcome in each.breaks[kind.title]] for kind in BREAKS]
        planted = [outcome for outcomes in by_kind for outcome in outcomes]
        alarms, files = sum(len(each.false_alarms) for each in trials), sum(each.harmless_files for each in trials)
        return [
            label,
            *(_share(outcomes, "breaking") for outcomes in (*by_kind, planted)),
            _count(planted, "hidden"),
            _count(planted, "unseen"),
            f"{alarms:,} in {files:,} files",
        ]

    header = ["release", *(kind.title for kind in BREAKS), "reported as breaking", "hidden", "unseen", "false alarms"]
    return _table(header, [*(row(label, [each]) for label, each in results.items()), row("all", [*results.values()])])


def impact_table(results: Mapping[str, list[Outcome]]) -> str:
    def row(label: str, outcomes: list[Outcome]) -> list[str]:
        cells = [label]
        for truth in ("fails", "works"):
            lines = [outcome for outcome in outcomes if outcome.verdict.startswith(truth)]
            cells += [f"{len(lines):,}", *(_count(lines, f"{truth}, {level}") for level in ("breaks", "may-break"))]
        return cells

    header = ["releases", "lines that fail", "`breaks`", "`may-break`", "lines that work", "`breaks`", "`may-break`"]
    everything = [outcome for outcomes in results.values() for outcome in outcomes]
    return _table(header, [*(row(label, each) for label, each in results.items()), row("all", everything)])


def differences(comparison: Comparison, trial: Trial, lines: Iterable[Outcome] = ()) -> list[str]:
    planted = [outcome for outcomes in trial.breaks.values() for outcome in outcomes]
    outcomes = (*comparison.signatures, *comparison.changes, *comparison.alarms, *planted, *trial.false_alarms, *lines)
    agreements = ("same", "reported", "confirmed", "breaking", "fails, breaks", "works, quiet")
    found = sorted(f"{each.verdict}: {each.subject}" for each in outcomes if each.verdict not in agreements)
    return found + [f"left out, as it does not import here: {path}" for path in comparison.not_imported]


def _count(outcomes: list[Outcome], verdict: str) -> str:
    return f"{sum(outcome.verdict == verdict for outcome in outcomes):,}"


def _share(outcomes: list[Outcome], verdict: str) -> str:
    return f"{_count(outcomes, verdict)} of {len(outcomes):,}"


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    first, *others = (f"| {' | '.join(cells)} |" for cells in (header, *rows))
    return "\n".join((first, "|---" * len(header) + "|", *others))
