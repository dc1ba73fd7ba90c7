"""The schemas and the manual follow the definition of the fields."""

import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from signote._internal.notes.keys import CLAIM, ENTRY, RELEASE

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "entries.md").read_text(encoding="utf-8")
HEAD = "type: fix\nsummary: Text.\n"


def is_valid(signote, file, text):
    schema = signote("schema", file).json
    Draft7Validator.check_schema(schema)
    # An editor reads YAML 1.2, in which a date is a string.
    return Draft7Validator(schema).is_valid(yaml.safe_load(re.sub(r"(\d{4}-\d\d-\d\d)", r"'\1'", text)))


@pytest.mark.parametrize("file", ["entry", "release"])
def test_the_published_schema_is_current(signote, file):
    published = (DOCS / "schema" / f"{file}.json").read_text(encoding="utf-8")
    assert published == signote("schema", file).out, f"run `signote schema {file} > docs/schema/{file}.json`"


def test_the_examples_in_the_manual_fit_the_schemas(signote):
    examples = re.findall(r"```yaml\n((type|format):.*?)```", MANUAL, re.DOTALL)
    assert {key for _, key in examples} == {"type", "format"}
    assert all(is_valid(signote, "entry" if key == "type" else "release", text) for text, key in examples)


@pytest.mark.parametrize(
    "text",
    [
        "type: fix\n",
        HEAD.replace("fix", "fox"),
        HEAD + "colour: red\n",
        HEAD + "api: [{change: moved, symbol: pkg.a}]\n",
        HEAD + "api: [{change: added, symbol: pkg.a, parameter: b}]\n",
    ],
)
def test_the_schema_refuses_what_the_reader_refuses(signote, text):
    assert not is_valid(signote, "entry", text)


def test_a_project_gets_its_own_types(repo):
    settings = '[project]\nname = "pkg"\n[tool.signote.types]\npackaging = "Packaging"\n'
    repo.write({"pyproject.toml": settings, "pkg/__init__.py": ""})
    assert "packaging" in repo.signote("schema").json["properties"]["type"]["enum"]


@pytest.mark.parametrize("form", [ENTRY, CLAIM, RELEASE], ids=lambda form: form.title)
def test_the_manual_has_the_table_of_keys(form):
    rows = (f"| `{f.name}` | {'Required. ' * f.is_required}{f.description} |\n" for f in form.keys)
    table = "| Key | Meaning |\n|---|---|\n" + "".join(rows) + "\n"
    assert table in MANUAL, f"docs/entries.md should hold:\n{table}"
