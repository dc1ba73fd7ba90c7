"""The projects as they were at the merge base."""

from signote._internal.config.load import load_projects, projects_of
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, Pyproject, parse_pyproject
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.notes.model import UNRELEASED
from signote._internal.operations.branch.base import Branch


def project_at_base(project: Project, branch: Branch) -> Project | None:
    """None if the branch brings the project, or mends its settings."""
    return _counterpart(project, _projects_at_base(project, branch), load_projects(project.root))


def dropped_projects(project: Project, branch: Branch) -> list[Project]:
    """Those that the branch takes out of the settings. They are told once, along with the first that is left."""
    projects, earlier = load_projects(project.root), _projects_at_base(project, branch)
    kept = [_counterpart(one, earlier, projects) for one in projects]
    dropped = [one for one in earlier if one not in kept and is_adopted_at_base(one, branch)]
    return dropped if project.name == projects[0].name else []


def is_adopted_at_base(earlier: Project, branch: Branch) -> bool:
    """Whether the merge base used signote. If not, a branch's first settings weaken nothing."""
    return bool(branch.tree.list(f"{earlier.changelog}/{UNRELEASED}") or _pyproject(branch).find("tool", "signote"))


def _projects_at_base(project: Project, branch: Branch) -> tuple[Project, ...]:
    try:
        return projects_of(project.root, _pyproject(branch), branch.tree.list)
    except SignoteError:
        return ()


def _pyproject(branch: Branch) -> Pyproject:
    return parse_pyproject(decode(branch.tree.read(PYPROJECT), PYPROJECT))


def _counterpart(project: Project, earlier: tuple[Project, ...], projects: tuple[Project, ...]) -> Project | None:
    if len(earlier) == len(projects) == 1:
        return earlier[0]
    same = (one for key in ("name", "package") for one in earlier if getattr(one, key) == getattr(project, key))
    return next(same, None)
