"""Running the command line inside the test's own process."""

import json
from contextlib import chdir
from dataclasses import dataclass

from click.testing import CliRunner

from signote._internal.cli.main import group


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run_signote(*arguments, cwd, stdin=None):
    with chdir(cwd):
        result = CliRunner().invoke(group, [str(argument) for argument in arguments], stdin, catch_exceptions=False)
    return Result(result.exit_code, result.stdout, result.stderr)
