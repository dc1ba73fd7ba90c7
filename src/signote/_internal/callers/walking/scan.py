"""Reads all of one dependent's code against the two releases."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from signote._internal.callers.judging.guesses import Guesses
from signote._internal.callers.judging.releases import Releases
from signote._internal.callers.uses import LEVELS, Use
from signote._internal.callers.values import OwnModule
from signote._internal.callers.walking.cursor import Cursor, Scan
from signote._internal.callers.walking.guards import Cover
from signote._internal.callers.walking.modules import OwnModules
from signote._internal.callers.walking.statements import Walker
from signote._internal.callers.walking.text import Script, read_script
from signote._internal.config import layout
from signote._internal.errors import SignoteError
from signote._internal.sources.dependents import Dependent


@dataclass(frozen=True)
class Scanned:
    dependent: Dependent
    uses: tuple[Use, ...]
    files: int
    checked: int
    """How many times the code names something of the library's."""
    guarded: int
    """How many lines would break, were it not for the code around them."""
    problems: tuple[SignoteError, ...]
    """The files and the cells that could not be checked."""


def scan_dependent(dependent: Dependent, releases: Releases, guesses: Guesses) -> Scanned:
    return _Scanner(dependent, releases, guesses).run()


class _Scanner:
    def __init__(self, dependent: Dependent, releases: Releases, guesses: Guesses) -> None:
        self.dependent = dependent
        self.scan = Scan(releases, guesses, OwnModules(dependent), self.start)
        self.scripts: dict[str, Script] = {}

    def run(self) -> Scanned:
        scan, ledger = self.scan, self.scan.ledger
        modules = map(scan.modules.at, self.dependent.files)
        wanted = [module for module in modules if not self._is_the_library(module)]
        for module in wanted:
            self.start(module)
        while scan.pending:
            self._guarded(*scan.pending.popleft())
        scripts = {module.file: self.scripts[module.file] for module in wanted if module.file}
        # One report for each thing on a line, at its gravest. Neighbours were only read to resolve names.
        uses = [use for use in ledger.unguarded() if use.file in scripts]
        uses.sort(key=lambda use: -LEVELS.index(use.level))
        distinct = {(use.file, use.line, use.subject): use for use in uses}
        breaking = {(use.file, use.line) for use, _ in ledger.found if use.level == "breaks" and use.file in scripts}
        return Scanned(
            self.dependent,
            tuple(self._placed(use) for use in distinct.values()) if ledger.checked else (),
            sum(bool(script.body or not script.problems) for script in scripts.values()),
            ledger.checked,
            len(breaking - {(use.file, use.line) for use in uses}),
            tuple(problem for script in scripts.values() for problem in script.problems),
        )

    def start(self, module: OwnModule) -> None:
        """Reads a module's top level. Its package comes first, as it does for Python."""
        is_inner = "." in module.name and not module.is_started
        if is_inner and (package := self.scan.modules.package_above(module, 2 if module.folder else 1)):
            self.start(package)
        if module.is_started or module.file is None:
            return
        module.is_started = True
        shown = self.dependent.shown(module.file)
        try:
            script = read_script(self.dependent.tree.read(module.file), shown)
        except SignoteError as error:
            script = Script(problems=[SignoteError(error.message, error.fix, shown, error.line)])
        self.scripts[module.file] = script
        walker = Walker(Cursor(self.scan, module, module.namespace, Cover(module)), postpones_annotations=False)
        self._guarded(module, partial(walker.block, script.body))

    def _is_the_library(self, module: OwnModule) -> bool:
        """Its own repository may be scanned. A file that only has its name, as `plugins/redis.py` has, is a caller."""
        package = self.scan.releases.package
        inside = (module.file or "").removeprefix(module.root).lstrip("/")
        is_single_file = inside == f"{package}.py" and module.root in layout.USUAL_ROOTS
        return is_single_file or inside.startswith(f"{package.replace('.', '/')}/")

    def _guarded(self, module: OwnModule, read: Callable[[], None]) -> None:
        try:
            read()
        except RecursionError:
            file = module.file or ""
            message, fix = "the code is nested too deeply", "leave it out with `--skip`"
            self.scripts[file].problems.append(SignoteError(message, fix, self.dependent.shown(file)))

    def _placed(self, use: Use) -> Use:
        script = self.scripts[use.file]
        placed = replace(use, file=self.dependent.shown(use.file), code=script.lines[use.line - 1].strip())
        if not script.places:
            return placed
        cell, line = script.places[use.line - 1]
        return replace(placed, line=line, message=f"{use.message} (cell {cell})")
