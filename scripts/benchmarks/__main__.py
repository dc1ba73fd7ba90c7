"""Each benchmark yields the rows of a Markdown table."""

import itertools
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

from scripts.benchmarks.histories import HISTORIES, guide_sizes, record
from scripts.benchmarks.measuring import Cost, Job, clear_cache, in_turns, measure
from scripts.benchmarks.projects import PYPROJECT, commit, copied, generated, published, remove_generated, run, write
from signote._internal.config.load import load_project

REPOSITORY = Path(__file__).parents[2]
Row = tuple[object, ...]
TENSORFLOW = '[tool.signote]\npackage = "tensorflow"\n'
ENTRY_SHAPES = (
    "type: fix\nsummary: {text}\nissues: [{number}]\n",
    "type: fix\narea: Sending\nsummary: |\n  {text}\nprs: [{number}]\nauthors: [someone]\n",
    "type: feature\nsummary: {text}\ndetails: |\n  It needs `pkg.send`.\nissues:\n  - {number}\n",
)


def versus(task: str, own: Cost, peer_name: str, peer: Cost) -> Row:
    return task, own, f"{peer_name}: {peer}", f"{peer.seconds / own.seconds:.1f}"


def growth(small: Cost, large: Cost) -> str:
    return f"{large.seconds / small.seconds:.1f}, {large.megabytes / small.megabytes:.1f}"


def editor(root: Path, file: str, old: str, new: str) -> Callable[[], None]:
    """Starts a branch from main. Each call of the result commits one more edit, with a new number in it."""
    run(root, "git checkout -B topic main")
    numbers = itertools.count()

    def edit() -> None:
        write(root, {file: (root / file).read_text().replace(old, new.format(next(numbers)), 1)})
        commit(root)

    return edit


def lint(root: Path, edit: Callable[[], None], says: str) -> Job:
    return Job("signote lint --base main", root, says, edit)


def tensorflow_settings() -> str:
    return f"{TENSORFLOW}exclude = {list(load_project(REPOSITORY, 'tensorflow').reading.exclude)}\n"


def cold(root: Path) -> Iterator[Row]:
    published(root, tensorflow_settings(), "tensorflow-cpu", "tensorflow", "2.11.0", "2.12.0")
    own, peer = in_turns(
        Job("signote diff v2.11.0 v2.12.0", root, "unravel", partial(clear_cache, root)),
        Job("griffe check tensorflow -X -a v2.11.0", root, "unravel"),
        runs=3,
    )
    yield versus("`diff` of TensorFlow 2.11.0 and 2.12.0, empty cache", own, "`griffe check`", peer)

    example = root.with_name("example")
    shutil.copytree(REPOSITORY / "changelog", example / "changelog")
    shutil.copy(REPOSITORY / "pyproject.toml", example)
    own = measure("signote check --project tensorflow", example, "verified")
    yield versus("`check` of the example's sixteen releases", own, "the same `griffe check`", peer)


def warm(root: Path) -> Iterator[Row]:
    file, parameter = "tensorflow/python/data/ops/dataset_ops.py", ("def random(", "def random(extra{}, ")
    published(root, tensorflow_settings(), "tensorflow-cpu", "tensorflow", "2.12.0")
    shutil.copytree(root, tree := root.with_name("source-tree"))
    remove_generated(tree / "tensorflow")
    write(tree, {"pyproject.toml": f'{TENSORFLOW}export-decorators = ["tf_export"]\n', "tensorflow/__init__.py": ""})
    commit(tree)
    for folder in (root, tree):
        run(folder, "signote release 2.12.0")
        commit(folder)

    statement, method = "    return random_op._random(", "  def snapshot("
    in_body, in_class = (shutil.copytree(root, root.with_name(name)) for name in ("body", "method"))
    signature, body, member, declared = in_turns(
        lint(root, editor(root, file, *parameter), "extra0"),
        lint(in_body, editor(in_body, file, statement, f"    step{{}} = 0\n{statement}"), "missing-entry"),
        lint(in_class, editor(in_class, file, method, f"  def extra{{}}(self): ...\n{method}"), "extra0"),
        lint(tree, editor(tree, file, *parameter), "extra0"),
        runs=7,
        is_warm=True,
    )
    peer = measure("griffe check tensorflow -X -a main", root, "extra0", runs=3)
    yield versus("`lint` of a new parameter in TensorFlow, warm", signature, "`griffe check`", peer)
    yield versus("the same for an edit in a function's body", body, "the same `griffe check`", peer)
    yield versus("the same for a new method", member, "the same `griffe check`", peer)
    yield versus("the new parameter in TensorFlow's source tree", declared, "signote, in the wheel's files", signature)


def click(root: Path) -> Iterator[Row]:
    pyproject = '[project]\nname = "click"\n[tool.towncrier]\ndirectory = "news"\nname = "click"\n'
    published(root, pyproject, "click", "click", "8.2.0")
    run(root, "signote release 8.2.0")
    commit(root)
    own, griffe, towncrier = in_turns(
        lint(root, editor(root, "click/utils.py", "def echo(", "def echo(extra{}, "), "extra0"),
        Job("griffe check click -s . -a main", root, "extra0"),
        Job("towncrier check --compare-with main", root, "click/utils.py"),
        runs=7,
        is_warm=True,
    )
    both = Cost(griffe.seconds + towncrier.seconds, max(griffe.megabytes, towncrier.megabytes))
    yield versus("`lint` of a new parameter in click, warm", own, "`griffe check` and `towncrier check`", both)


def entries(root: Path) -> Iterator[Row]:
    notes = {number: f"Fixed thing number {number}." for number in range(1, 10_001)}
    write(root, {"pyproject.toml": PYPROJECT + '[tool.towncrier]\ndirectory = "news"\nname = "pkg"\n', "pkg.py": ""})
    for number, text in notes.items():
        entry = ENTRY_SHAPES[number % len(ENTRY_SHAPES)].format(text=text, number=number)
        write(root, {f"news/{number}.bugfix.md": text, f"changelog/unreleased/fix-{number}.yaml": entry})
    own, peer = in_turns(
        Job("signote export --version unreleased --output -", root, "number 9999", partial(clear_cache, root)),
        Job("towncrier build --draft --version 1", root, "number 9999"),
        runs=7,
    )
    yield versus("`export` of 10,000 entries, empty cache", own, "`towncrier build`", peer)


def scale(root: Path) -> Iterator[Row]:
    def check(name: str, sizes: dict[str, int]) -> Cost:
        generated(folder := root / name, **sizes)
        return measure("signote check", folder, "No findings", runs=3, before=partial(clear_cache, folder))

    sizes = {"releases": 20, "entries": 50, "symbols": 2000}
    small = check("small", sizes)
    for name, size in sizes.items():
        large = check(name, sizes | {name: 10 * size})
        yield f"`check`, {size:,} to {10 * size:,} {name}", small, large, growth(small, large)


def misspelt(root: Path) -> Iterator[Row]:
    def check(count: int) -> Cost:
        words = ("read", "write", "parse", "send", "frame", "table", "index", "stream", "buffer")
        names = ["_".join(parts) for parts in itertools.islice(itertools.product(words, repeat=4), count)]
        write(folder := root / str(count), {"pyproject.toml": PYPROJECT})
        write(folder, {"pkg/__init__.py": "".join(f"def {name}(): ...\n" for name in names)})
        for name in names:
            entry = f"type: feature\nsummary: New.\napi: [{{change: added, symbol: pkg.{name[:-2]}{name[-1]}}}]\n"
            write(folder, {f"changelog/unreleased/{name}.yaml": entry})
        return measure("signote check", folder, f"did you mean `pkg.{names[-1]}`", runs=3)

    small, large = check(500), check(5000)
    yield "`check`, 500 to 5,000 misspelt claims", small, large, growth(small, large)


def site(root: Path) -> Iterator[Row]:
    results = []
    for releases in (20, 200):
        generated(folder := root / str(releases), releases=releases, entries=50, symbols=2000)
        cost = measure("signote build --site-dir site", folder, "site", runs=3)
        size = sum(file.stat().st_size for file in (folder / "site").rglob("*") if file.is_file()) / 1e6
        results.append((cost, size))
    (small, small_size), (large, large_size) = results
    yield "`build`, 20 to 200 releases", small, large, growth(small, large)
    yield "the size of that site", f"{small_size:.1f} MB", f"{large_size:.1f} MB", f"{large_size / small_size:.1f}"


def impact(root: Path) -> Iterator[Row]:
    few, many = (copied(root / str(copies), "seaborn==0.13.2", "seaborn", copies) for copies in (2, 20))
    jobs = (Job("signote impact pandas==1.5.3 pandas==2.2.3", root / name, "Checked") for name in ("2", "20"))
    small, large = in_turns(*jobs, runs=3, is_warm=True)
    yield f"`impact`, {few:,} to {many:,} lines", small, large, growth(small, large)


def upgrade(root: Path) -> Iterator[Row]:
    """FlexGet 3.7.0 with the pins of FlexGet 3.13.0."""
    copied(root, "flexget==3.7.0", "flexget", 1)
    for name, release in {"old.txt": "3.7.0", "new.txt": "3.13.0"}.items():
        shutil.copy(Path(__file__).with_name(f"flexget-{release}.txt"), root / name)
    command, forget = "signote impact old.txt new.txt", partial(clear_cache, root, but="archives")
    first, again = in_turns(Job(command, root, "Checked", forget), Job(command, root, "Checked"), runs=3, is_warm=True)
    yield "`impact` of a whole upgrade of FlexGet", first, again


def guide(root: Path) -> Iterator[Row]:
    for number, (name, code) in enumerate(HISTORIES.items()):
        cells = []
        for releases in (20, 40, 100):
            record(folder := root / f"{number}-{releases}", code, releases)
            cells.append(" / ".join(f"{size / 1000:,.0f}" for size in guide_sizes(folder)))
        yield name, *cells


TABLES = {
    ("task", "signote", "peer", "times as fast"): (cold, warm, click, entries),
    ("task", "small", "ten times as large", "growth of time, memory"): (scale, misspelt, site, impact),
    ("task", "with only the files in the cache", "again"): (upgrade,),
    ("in every release", "20 releases", "40", "100"): (guide,),
}


def main() -> None:
    names = [benchmark.__name__ for benchmarks in TABLES.values() for benchmark in benchmarks]
    if unknown := set(sys.argv[1:]).difference(names):
        raise SystemExit(f"There is no part `{min(unknown)}`. Pick from: {', '.join(names)}.")
    peers = ", ".join(f"{name} {version(name)}" for name in ("griffe", "towncrier"))
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {peers}"
    )
    for header, benchmarks in TABLES.items():
        if chosen := [benchmark for benchmark in benchmarks if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]]:
            print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
        for benchmark in chosen:
            with tempfile.TemporaryDirectory() as folder:
                for row in benchmark(Path(folder, benchmark.__name__)):
                    print(f"| {' | '.join(map(str, row))} |", flush=True)


main()
