"""What setup.cfg or setup.py says of a project that has no `[project]` table. setup.py is read, and never run."""

import ast
import configparser
from contextlib import suppress
from pathlib import Path

from signote._internal.config.shapes import DISTRIBUTION
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.python_code import UNPARSABLE, parse_python

SETUP_FILES = ("setup.cfg", "setup.py")


def declared_distribution(root: Path) -> str | None:
    for read in (_from_cfg, _from_call):
        with suppress(OSError, SignoteError, configparser.Error, *UNPARSABLE):
            name: str = DISTRIBUTION.read(read(root))
            return name
    return None


def _from_cfg(root: Path) -> str:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(decode((root / "setup.cfg").read_bytes(), "setup.cfg"))
    return parser.get("metadata", "name")


def _from_call(root: Path) -> object:
    """The `name` of the call to `setup`, written out or through a constant."""
    module = parse_python((root / "setup.py").read_bytes())
    constants = {ast.unparse(s.targets[0]): s.value for s in module.body if isinstance(s, ast.Assign)}
    calls = (
        node for node in ast.walk(module) if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("setup")
    )
    names = (keyword.value for call in calls for keyword in call.keywords if keyword.arg == "name")
    return next((ast.literal_eval(constants.get(ast.unparse(name), name)) for name in names), None)
