"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

project_option = click.option(
    "--project", "project_name", metavar="NAME", help="One of the projects, in a repository that has several."
)
package_option = click.option(
    "--package", "packages", metavar="NAME", multiple=True, help="An import name to read, in place of all there are."
)
exclude_option = click.option(
    "--exclude", metavar="PATH", multiple=True, help="A dotted prefix or glob that is not public."
)
source_option = click.option(
    "--source", metavar="SOURCE", help="Read the API from here, such as a built wheel, instead of the working tree."
)


def format_option(*choices: str) -> Callable[[_Command], _Command]:
    """The first choice is the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(choices, case_sensitive=False),
        default=choices[0],
        show_default=True,
        help="How to print the result.",
    )


SOURCE_HELP = """\b
A SOURCE is a directory that holds the package, a git ref, a wheel or an
sdist, name==version from the package index, a recorded release, or a .json
file that `griffe dump` wrote.
"""


def reading_options(command: _Command) -> _Command:
    """Those of `api` and `diff`."""
    options = (
        package_option,
        exclude_option,
        format_option("text", "markdown", "json"),
        project_option,
    )
    for option in reversed(options):
        command = option(command)
    return command
