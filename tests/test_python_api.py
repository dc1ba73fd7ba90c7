import re
from pathlib import Path

import pytest

import signote

MANUAL = Path(__file__).parents[1] / "docs/python-api.md"
EXAMPLES = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", MANUAL.read_text(), re.DOTALL)


@pytest.fixture
def acme(repo, monkeypatch):
    repo.commit({"pyproject.toml": '[project]\nname = "acme"\n', "src/acme/__init__.py": "def send(data): ...\n"})
    repo.signote("release", "1.0.0")
    repo.git("tag", "v1.0.0")
    repo.write({"src/acme/__init__.py": "def send(data, timeout=None): ...\n"})
    monkeypatch.chdir(repo.root)
    return repo


@pytest.mark.parametrize("index", [0, 1])
def test_an_example_in_the_manual_prints_what_the_manual_says(acme, capsys, index):
    code, output = EXAMPLES[index]
    exec(code, {})
    assert capsys.readouterr().out == output


def test_a_path_object_and_a_single_pattern_are_understood(acme):
    api = signote.read_api(acme.root / "src", exclude="acme.send")
    assert (api.package, list(api.symbols)) == ("acme", ["acme"])


def test_a_project_is_found_from_a_folder_inside_it(acme):
    project = signote.load_project(acme.root / "src/acme")
    assert (project.name, project.package, project.root) == ("acme", "acme", acme.root.resolve())
    assert signote.check(project, source="v1.0.0").ok


def test_broken_source_raises_an_error_with_its_place(acme):
    acme.write({"src/acme/__init__.py": "\ndef send(:\n"})
    with pytest.raises(signote.SignoteError) as raised:
        signote.check(signote.load_project())
    assert (raised.value.file, raised.value.line) == ("src/acme/__init__.py", 2)


def test_two_different_packages_are_not_compared(acme):
    acme.write({"other/__init__.py": ""})
    with pytest.raises(signote.SignoteError, match="different packages"):
        signote.diff(signote.read_api("."), signote.read_api(".", package="other"))
