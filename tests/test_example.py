"""The TensorFlow example, as it is and with one thing made wrong."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OUTPUT_SHAPE = "feature-config-output-shape.yaml"


@pytest.fixture
def example(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return Path(shutil.copytree(ROOT / "changelog/tensorflow", tmp_path / "changelog/tensorflow"))


@pytest.fixture
def errors(signote):
    def check():
        result = signote("check", "--project", "tensorflow", "--format", "json")
        found = [finding for finding in result.json["findings"] if finding["severity"] == "error"]
        assert result.code == bool(found)
        return found

    return check


def test_it_checks_clean_with_every_claim_verified(example, signote):
    result = signote("check", "--project", "tensorflow", "--strict", "--format", "json")
    assert result.code == 0
    assert result.json["claims"]["verified"] > 0 == result.json["claims"]["unverifiable"]


def test_keras_is_part_of_it(example, signote):
    assert "since 2.12.0" in signote("history", "tf.keras.utils.FeatureSpace", "--project", "tensorflow").out


def test_an_entry_in_the_wrong_release_is_told_where_it_belongs(example, errors):
    (example / "2.8.0" / OUTPUT_SHAPE).rename(example / "2.12.0" / OUTPUT_SHAPE)
    (finding,) = [finding for finding in errors() if finding["rule"] == "false-claim"]
    assert "2.8.0" in finding["message"] + finding["fix"]


def test_a_misspelt_parameter_gets_the_right_one_suggested(example, errors):
    entry = example / "2.8.0" / OUTPUT_SHAPE
    entry.write_text(entry.read_text().replace("parameter: output_shape", "parameter: output_shpe"))
    (finding,) = [finding for finding in errors() if finding["rule"] == "false-claim"]
    assert "`output_shape`" in finding["fix"]


def test_a_deleted_entry_leaves_its_change_undocumented(example, errors):
    (example / "2.8.0" / OUTPUT_SHAPE).unlink()
    (finding,) = errors()
    assert finding["rule"] == "undocumented-change" and "output_shape" in finding["message"]


def test_the_finding_in_the_readme_is_what_check_prints(example, signote):
    entry = example / "2.12.0/rerandomize-each-iteration.yaml"
    entry.write_text(re.sub(r"migration: \|\n(  .*\n)+", "", entry.read_text()))
    (shown,) = re.findall(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    assert shown in signote("check", "--project", "tensorflow").out
