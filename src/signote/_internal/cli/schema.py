"""`signote schema`."""

from pathlib import Path

import click

from signote._internal.cli.options import project_option
from signote._internal.cli.terminal import out
from signote._internal.config.load import find_root, load_projects
from signote._internal.config.model import DEFAULT_TYPES
from signote._internal.notes.keys import ENTRY, RELEASE, format_schema

_FORMS = {"entry": ENTRY, "release": RELEASE}
_EXAMPLES = """\b
Examples:
  signote schema > entry.schema.json
  signote schema release > release.schema.json
"""


@click.command(epilog=_EXAMPLES)
@click.argument("file", type=click.Choice(list(_FORMS), case_sensitive=False), default="entry")
@project_option
def command(file: str, project_name: str | None) -> None:
    """Print the JSON Schema of an entry or a release.yaml.

    Inside a project, it lists that project's types of entry.
    """
    projects = load_projects(Path.cwd(), project_name) if project_name or find_root(Path.cwd()) else ()
    types = dict.fromkeys(name for project in projects for name in project.types)
    out(format_schema(_FORMS[file], types or DEFAULT_TYPES))
