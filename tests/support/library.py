"""A small package with a changelog, written without the commands that would normally write it."""

import textwrap
from dataclasses import dataclass
from pathlib import Path

from signote._internal.api.extract.read import extract
from signote._internal.api.snapshot import format_snapshot
from signote._internal.config.load import load_project
from signote._internal.operations.check import check, open_history
from signote._internal.sources.locate import working_source
from tests.support.command import run_signote
from tests.support.files import write_tree

SEND = "def send(data, retries=3): ...\n"
CLOSE = "def close(): ...\n"
CORE = SEND + CLOSE
WITH_TIMEOUT = CORE.replace("retries=3", "retries=3, timeout=None")
TIMEOUT_CLAIM = "parameter-added pkg.send parameter=timeout"


def entry(*claims, type="feature", summary="Something changed.", **keys):
    """Each claim is written `change symbol key=value ...`."""
    text = f"type: {type}\nsummary: |\n  {summary}\n" + "".join(f"{key}: |\n  {value}\n" for key, value in keys.items())
    for number, claim in enumerate(claims):
        change, symbol, *fields = claim.split()
        text += "api:\n" * (number == 0) + f"  - change: {change}\n    symbol: '{symbol}'\n"
        text += "".join(f"    {field.replace('=', ': ', 1)}\n" for field in fields)
    return text


@dataclass(frozen=True)
class Library:
    root: Path

    @classmethod
    def create(cls, root, code=CORE, settings=""):
        library = cls(root)
        library.configure(settings)
        library.code(code)
        return library

    @property
    def project(self):
        return load_project(self.root)

    def write(self, files):
        write_tree(self.root, files)

    def configure(self, settings):
        self.write({"pyproject.toml": f'[project]\nname = "pkg"\nversion = "0"\n[tool.signote]\n{settings}\n'})

    def code(self, code):
        """The whole package: the text of its `__init__.py`, or its files by name."""
        for file in self.root.glob("src/pkg/**/*.py"):
            file.unlink()
        files = {"__init__.py": "", **({"__init__.py": code} if isinstance(code, str) else code)}
        self.write({f"src/pkg/{name}": textwrap.dedent(text) for name, text in files.items()})

    def entries(self, folder="unreleased", **entries):
        self.write({f"changelog/{folder}/{slug}.yaml": text for slug, text in entries.items()})

    def release(self, version, code=None, *, previous=None, settings="", snapshot=True, **entries):
        """Record the code as a release with these entries, and make it the baseline."""
        if code is not None:
            self.code(code)
        baseline = self.root / "changelog/unreleased/release.yaml"
        link = f"previous: {previous}\n" if previous else baseline.read_text() if baseline.exists() else ""
        self.entries(version, **entries, release=f"date: 2026-01-01\n{link}{settings}\n")
        self.entries(release=f"previous: {version}\n")
        if snapshot:
            self.snapshot(version)

    def snapshot(self, version, *, excused=()):
        source = working_source(self.project)
        api = extract(source, self.project.reading)
        self.write({f"changelog/{version}/api.txt": format_snapshot(api, source.origin(), excused=excused)})

    def history(self):
        return open_history(self.project)

    def findings(self, rule=None):
        return [finding for finding in check(self.project).findings if rule in (None, finding.rule)]

    def errors(self):
        return sorted(finding.rule for finding in self.findings() if finding.severity == "error")

    def signote(self, *arguments):
        return run_signote(*arguments, cwd=self.root)


def unreleased(root, old, new, *claims, settings="", **keys):
    """The unreleased changes of a package that went from `old` to `new`, with one entry."""
    library = Library.create(root, old, settings)
    library.release("1.0.0")
    library.code(new)
    library.entries(note=entry(*claims, **keys))
    return library.history().unreleased
