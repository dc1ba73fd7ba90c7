"""The packages of a source that lie beside its first one, or in the repository's other distributions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from signote._internal.config import layout
from signote._internal.config.pyproject import PYPROJECT, Pyproject, parse_pyproject
from signote._internal.config.shipped import workspace_globs
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.sources.tree import Tree


def pyproject_in(tree: Tree, folder: str = "", name: str = PYPROJECT) -> Pyproject:
    """Empty if there is none that can be read: the build says what is wrong with it."""
    with suppress(SignoteError):
        return parse_pyproject(decode(tree.read(layout.join(folder, name)), name))
    return Pyproject("", {})


def distributions(tree: Tree, is_submodule: Callable[[str], bool] = lambda _: False) -> Iterator[tuple[str, str]]:
    """The folder and the root of each one in a repository. A submodule is another repository."""
    top = pyproject_in(tree)
    for root in layout.USUAL_ROOTS if top.distribution else ():
        if any("/" not in path and "." not in path for path in layout.installed(tree.list, root)):
            yield "", root
            break
    yield from layout.members(lambda folder: {} if is_submodule(folder) else tree.list(folder), workspace_globs(top))


def elsewhere(tree: Tree, root: str, roots: Sequence[str]) -> dict[str, str]:
    """What `roots` hold and `root` does not, each with the first of them that has it."""
    roots = [one for one in dict.fromkeys(roots) if one != root]
    taken = set(map(layout.module_name, layout.installed(tree.list, root))) if roots else set()
    found: dict[str, str] = {}
    for other in roots:
        paths = [path for path in layout.installed(tree.list, other) if layout.module_name(path) not in taken]
        found |= dict.fromkeys(paths, other)
        taken.update(map(layout.module_name, paths))
    return found
