"""The repositories that are measured."""

import shutil
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

from signote._internal.api.extract.read import extract
from signote._internal.api.snapshot import format_snapshot
from signote._internal.sources.locate import open_source
from signote._internal.sources.tree import Tree

PYPROJECT = '[project]\nname = "pkg"\nversion = "1"\n'


def write(root: Path, files: Mapping[str, str | bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)


def run(root: Path, command: str) -> None:
    subprocess.run(command.split(), cwd=root, check=True, capture_output=True)


def commit(root: Path) -> None:
    run(root, "git add --all")
    run(root, "git -c user.name=bench -c user.email=bench@example.com commit --no-gpg-sign --message change")


def published(root: Path, pyproject: str, distribution: str, package: str, *versions: str) -> None:
    """A git repository with the Python files of each version's wheel as a tagged commit."""
    write(root, {"pyproject.toml": pyproject})
    run(root, "git init --initial-branch main")
    for version in versions:
        shutil.rmtree(root / package, ignore_errors=True)
        tree = open_source(f"{distribution}=={version}", package=package).tree
        write(root, {file: tree.read(file) for file in _python_files(tree, package)})
        commit(root)
        run(root, f"git tag v{version}")


def copied(root: Path, requirement: str, package: str, copies: int) -> int:
    """Writes a published package so many times, each in a folder of its own. Returns how many lines that makes."""
    tree = open_source(requirement, package=package).tree
    files = {file: tree.read(file) for file in _python_files(tree, package)}
    for copy in range(copies):
        write(root / f"copy{copy}", files)
    return copies * sum(code.count(b"\n") for code in files.values())


def remove_generated(package: Path) -> None:
    """Makes the files of TensorFlow's wheel into those of its repository, by deleting what its build generates."""
    for file in package.rglob("*.py"):
        if "_api" in file.parts or file.name.endswith("_pb2.py") or b"MACHINE GENERATED" in file.read_bytes()[:400]:
            file.unlink()


def generated(root: Path, *, releases: int, entries: int, symbols: int) -> None:
    """Each release has so many entries, and each entry adds a parameter to one of the functions."""
    write(root, {"pyproject.toml": PYPROJECT})
    parameters: list[list[str]] = [["data"] for _ in range(symbols)]
    for release in range(releases):
        folder = f"changelog/1.{release}.0"
        files = {f"{folder}/release.yaml": "format: 1\ndate: 2026-01-01\n"}
        files[f"{folder}/release.yaml"] += f"previous: 1.{release - 1}.0\n" if release else ""
        for entry in range(entries):
            number = (release * entries + entry) % symbols
            path, parameter = f"pkg.m{number // 100}.f{number}", f"option{len(parameters[number])}"
            parameters[number].append(f"{parameter}=None")
            claim = f"api: [{{change: parameter-added, symbol: {path}, parameter: {parameter}}}]"
            files[f"{folder}/note-{entry}.yaml"] = f"type: feature\nsummary: An option for `{path}`.\n{claim}\n"
        for first in range(0, symbols, 100):
            functions = (
                f"def f{n}({', '.join(parameters[n])}): ...\n" for n in range(first, min(first + 100, symbols))
            )
            files[f"pkg/m{first // 100}.py"] = "".join(functions)
        write(root, {**files, "pkg/__init__.py": ""})
        write(root, {f"{folder}/api.txt": format_snapshot(extract(open_source(str(root), package="pkg")), "generated")})


def _python_files(tree: Tree, folder: str) -> Iterator[str]:
    for name, is_folder in tree.list(folder).items():
        if is_folder:
            yield from _python_files(tree, f"{folder}/{name}")
        elif name.endswith((".py", ".pyi")):
            yield f"{folder}/{name}"
