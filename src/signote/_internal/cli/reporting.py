"""What the commands that print findings share: their options, their output and their exit code."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click

from signote._internal import progress
from signote._internal.cli.options import format_option
from signote._internal.cli.terminal import err, out
from signote._internal.cli.terminal import report as report_error
from signote._internal.config.load import load_project, load_projects
from signote._internal.config.model import Project
from signote._internal.files import checkout_root
from signote._internal.render.reports import (
    STEP_SUMMARY_BYTES,
    Printout,
    format_finding,
    format_github,
    format_gitlab,
    format_json,
    format_markdown,
    format_text,
    printout_of,
)
from signote._internal.rules.audit import Report
from signote._internal.sources.git import Repository

report_format_option = format_option("text", "json", "github", "gitlab", "markdown")
strict_option = click.option("--strict", is_flag=True, help="Exit 1 on warnings too.")


def chosen_projects(name: str | None, *sources: str | None) -> tuple[Project, ...]:
    """All of them, unless one is named. A source is one package's code, so it needs exactly one."""
    return (load_project(Path.cwd(), name),) if any(sources) else load_projects(Path.cwd(), name)


def finish(reports: Sequence[Report], output_format: str, strict: bool) -> None:
    if any(report.obstacles for report in reports):
        give_up(reports)
    if output_format == "json":
        out(format_json(reports))
    else:
        show(printout_of(reports), output_format, reports[0].history.project.root)
    if any(report.has_errors or (strict and report.has_warnings) for report in reports):
        raise SystemExit(1)


def show(printout: Printout, output_format: str, root: Path) -> None:
    """Prints any format but JSON. The findings name files from `root`, and CI wants them from the repository's."""
    if output_format == "text":
        out(format_text(printout, colour=True))
        return
    top = checkout_root(root)
    printout = printout.below(Repository(top).folder_of(root) if top else "")
    formats = {"github": format_github, "gitlab": format_gitlab, "markdown": format_markdown}
    out(formats[output_format](printout))
    if output_format == "github" and (file := os.environ.get("GITHUB_STEP_SUMMARY")):
        _add_to_step_summary(Path(file), printout)


def give_up(reports: Sequence[Report]) -> NoReturn:
    """Nothing goes to standard output, where half a report could pass for a whole one."""
    for finding in printout_of(reports).findings:
        err(format_finding(finding, colour=True) + "\n\n")
    *others, last = {str(obstacle): obstacle for report in reports for obstacle in report.obstacles}.values()
    for obstacle in others:
        report_error(obstacle)
    raise last


def _add_to_step_summary(file: Path, printout: Printout) -> None:
    try:
        with file.open("ab") as stream:
            # GitHub drops the whole summary, with what other commands wrote there, once it is too large.
            room = STEP_SUMMARY_BYTES - stream.tell()
            summary = b"\n" + format_markdown(printout, room - 1).encode()
            stream.write(summary if len(summary) <= room else b"")
    except OSError as error:
        progress.warn(f"cannot write the step summary to {file}: {error.strerror}")
