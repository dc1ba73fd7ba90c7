"""Holds the manual's pages to the product."""

import re
import runpy
import shlex
from pathlib import Path

import click
import pytest

from signote._internal.cli.main import group
from signote._internal.sources import cache, limits
from tests.support.archives import wheel

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_tables_of_options_rules_and_changes_are_current():
    pages = dict(runpy.run_path(DOCS.parent / "scripts/manual-tables")["pages"]())
    assert len(pages) == 4
    assert {file: page(file.name) for file in pages} == pages, "run scripts/manual-tables"


def test_the_list_of_commands_has_each_with_its_options():
    rows = re.findall(r"^\| \[`(\w+).*\|(.*)\|$", page("commands.md"), re.MULTILINE)
    commands = {name: group.get_command(None, name) for name in group.list_commands(None)}
    assert {name: set(re.findall(r"--[\w-]+", options)) for name, options in rows} == {
        name: {max(param.opts, key=len) for param in command.params if isinstance(param, click.Option)} - {"--project"}
        for name, command in commands.items()
    }


def test_the_stated_limits_are_the_real_ones():
    sizes = (cache.MAX_CACHE_BYTES, limits.MAX_FILE_BYTES, limits.MAX_SOURCE_BYTES, limits.MAX_ARCHIVE_BYTES)
    assert [int(size) * limits.MIB for size in re.findall(r"(\d+) MiB", page("sources.md"))] == list(sizes)
    assert f"| {limits.MAX_ARCHIVE_FILES:,} |" in page("sources.md")


@pytest.mark.parametrize("name", ["adopting.md", "sources.md"])
def test_the_commands_on_a_page_run(name, repo, index, signote, tmp_path):
    for version, parameters in (("1.0.0", "data"), ("1.1.0", "data, timeout=None")):
        code = f"def send({parameters}): ...\n"
        repo.commit({"pyproject.toml": '[project]\nname = "acme"\n', "acme/__init__.py": code})
        repo.git("tag", f"v{version}")
        repo.write({f"dist/acme-{version}-py3-none-any.whl": wheel({"acme/__init__.py": code})})
        for distribution in ("acme", "httpx"):
            index.publish(distribution, version, {f"{distribution}/__init__.py": code})
    (tmp_path / "empty").mkdir()
    for block in re.findall(r"```sh\n(.*?)```", page(name), re.DOTALL):
        for line in block.splitlines():
            result = signote(*shlex.split(line)[1:], cwd=tmp_path / "empty" if "httpx" in block else repo.root)
            assert result.code == 0, line + result.err
