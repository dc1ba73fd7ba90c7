"""Answers a reader's questions. Where a repository has several projects, the question usually shows which is meant."""

from collections.abc import Sequence
from pathlib import Path

from signote._internal import progress
from signote._internal.config.load import load_project, load_projects
from signote._internal.config.model import Project
from signote._internal.history.model import History, load_history
from signote._internal.history.timeline import Timeline, Timelines, name_in
from signote._internal.history.upgrade.guide import Upgrade, plan_upgrade
from signote._internal.operations.check import open_history


def symbol_history(start: Path, project_name: str | None, symbol: str) -> tuple[Project, Timeline]:
    projects = load_projects(start, project_name)
    project = _only([it for it in projects if it.owns(it.expand(name_in(symbol)))], start, project_name)
    return project, Timelines(_open(project)).find(symbol)


def upgrade_guide(start: Path, project_name: str | None, old: str, new: str) -> tuple[Project, Upgrade]:
    projects = load_projects(start, project_name)
    named = [name for name in (old, new) if name.lower() != "latest"]
    fitting = [it for it in projects if len(projects) == 1 or all(map(load_history(it).get, named))]
    project = _only(fitting, start, project_name)
    return project, plan_upgrade(_open(project), old, new)


def _only(fitting: Sequence[Project], start: Path, project_name: str | None) -> Project:
    return fitting[0] if len(fitting) == 1 else load_project(start, project_name)


def _open(project: Project) -> History:
    history = open_history(project)
    for problem in history.changelog.problems:
        progress.warn(f"{problem.file}:{problem.line}: {problem.message}; the answer may lack what is in this file")
    return history
