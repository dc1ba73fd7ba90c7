"""Prints three tables: signote against the interpreter, signote on planted breaks, and `signote impact`.

It installs the libraries and imports them, so name only libraries that you trust. The rules of counting are at the top
of comparing.py, planting.py and calling.py.
"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

import platformdirs

from scripts.accuracy_checks.calling import call_everything
from scripts.accuracy_checks.comparing import compare
from scripts.accuracy_checks.libraries import PINNED, install, parse_library
from scripts.accuracy_checks.planting import plant
from scripts.accuracy_checks.tables import differences, impact_table, interpreter_table, planted_table


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/accuracy", description=__doc__)
    parser.add_argument(
        "libraries",
        nargs="*",
        type=parse_library,
        default=list(PINNED.values()),
        metavar="LIBRARY",
        help=f"some of {', '.join(PINNED)}, or another as NAME==OLD,NEW or NAME==OLD,NEW:IMPORT_NAME",
    )
    parser.add_argument("--verbose", action="store_true", help="list each difference")
    parser.add_argument("--edits", type=int, default=25, help="planted breaks of each kind (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="chooses where they are planted (default: %(default)s)")
    cache = platformdirs.user_cache_path("signote-accuracy", appauthor=False)
    parser.add_argument("--cache", type=Path, default=cache, help="where releases are installed (default: %(default)s)")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    comparisons, trials, callers = {}, {}, {}
    with tempfile.TemporaryDirectory() as cache:
        # What an earlier state of signote's code has cached must not reach the figures.
        os.environ["SIGNOTE_CACHE_DIR"] = cache
        for library in options.libraries:
            old, new = (install(library.name, each, options.cache.resolve()) for each in (library.old, library.new))
            print(f"Measuring {library.name} ...", file=sys.stderr)
            comparison = compare(old, new, library.package)
            trial = plant(new, library.package, edits=options.edits, seed=options.seed)
            comparisons[f"{library.name} {library.old}, {library.new}"] = comparison
            trials[f"{library.name} {library.new}"] = trial
            lines = callers[f"{library.name} {library.old}, {library.new}"] = call_everything(old, new, library.package)
            if options.verbose:
                for line in differences(comparison, trial, lines):
                    print(f"  {line}", flush=True)
    print(f"\n{platform.system()}, Python {platform.python_version()}, seed {options.seed}")
    print(f"\n{interpreter_table(comparisons)}\n\n{planted_table(trials)}\n\n{impact_table(callers)}")


main()
