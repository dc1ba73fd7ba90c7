import re
from pathlib import Path

import pytest

from signote._internal.config.load import load_projects
from tests.support.files import write_tree

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/configuration.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL), ids=lambda text: text[:20])
def test_each_example_in_the_manual_is_valid(tmp_path, example):
    table = "" if example.startswith("[") else "[tool.signote]\n"
    assert load_projects(write_tree(tmp_path, {"pyproject.toml": f'[project]\nname = "acme"\n{table}{example}'}))
