import itertools

import pytest

from signote._internal.api.extract.read import extract
from signote._internal.config.model import Reading
from signote._internal.sources.locate import open_source
from tests.support.files import write_tree


@pytest.fixture(scope="session")
def folder_of(tmp_path_factory):
    """Writes a package into a new folder. It is given as its files, or as the text of `pkg/__init__.py`."""
    root, numbers = tmp_path_factory.mktemp("packages"), itertools.count()

    def write(code):
        files = code if isinstance(code, dict) else {"pkg/__init__.py": code}
        return write_tree(root / str(next(numbers)), files)

    return write


@pytest.fixture(scope="session")
def read(folder_of):
    return lambda code, **settings: extract(open_source(str(folder_of(code)), package="pkg"), Reading(**settings))


@pytest.fixture
def run(signote, folder_of):
    """`signote api` on one package, or `signote diff` on two."""

    def run_on(*packages, options=()):
        command = "api" if len(packages) == 1 else "diff"
        return signote(command, *map(folder_of, packages), "--package", "pkg", *options)

    return run_on
