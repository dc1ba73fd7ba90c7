"""The projects that the settings describe at the merge base, and in a commit that is pushed."""

from collections.abc import Sequence
from contextlib import suppress

from signote._internal.config.load import projects_of
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, Pyproject, parse_pyproject
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.notes.model import UNRELEASED
from signote._internal.operations.branch.base import Branch
from signote._internal.sources.tree import Tree


def project_at_base(project: Project, branch: Branch) -> Project | None:
    """None if the branch brings the project, or mends its settings."""
    return _counterpart(project, _projects_at_base(project, branch))


def dropped_projects(project: Project, branch: Branch) -> list[Project]:
    """Those that the branch takes out of the settings. They are told once, along with the first that is left."""
    projects, earlier = _own_projects(project, branch), _projects_at_base(project, branch)
    kept = [_counterpart(one, earlier) for one in projects]
    dropped = [one for one in earlier if one not in kept and is_adopted_at_base(one, branch)]
    return dropped if project.name == projects[0].name else []


def is_adopted_at_base(earlier: Project, branch: Branch) -> bool:
    """Whether the merge base used signote. If not, a branch's first settings weaken nothing."""
    return bool(
        branch.tree.list(f"{earlier.changelog}/{UNRELEASED}") or _pyproject(branch.tree).find("tool", "signote")
    )


def pushed_projects(branch: Branch, checked_out: Sequence[Project], *, is_chosen: bool) -> tuple[Project, ...]:
    """The projects with the settings of the pushed commit. `is_chosen` says that only the named ones are meant."""
    projects, names = _own_projects(checked_out[0], branch), {project.name for project in checked_out}
    return tuple(project for project in projects if is_chosen and project.name in names) or projects


def _own_projects(project: Project, branch: Branch) -> tuple[Project, ...]:
    return projects_of(project.root, _pyproject(branch.own_tree), branch.own_tree.list)


def _projects_at_base(project: Project, branch: Branch) -> tuple[Project, ...]:
    with suppress(SignoteError):
        return projects_of(project.root, _pyproject(branch.tree), branch.tree.list)
    return ()


def _pyproject(tree: Tree) -> Pyproject:
    return parse_pyproject(decode(tree.read(PYPROJECT), PYPROJECT))


def _counterpart(project: Project, earlier: tuple[Project, ...]) -> Project | None:
    if len(earlier) == 1 and not project.neighbours:
        return earlier[0]
    same = (one for key in ("name", "package") for one in earlier if getattr(one, key) == getattr(project, key))
    return next(same, None)
