import pytest

from signote._internal.config.load import load_project
from signote._internal.sources.locate import open_source, reopen, source_at
from tests.support.archives import sdist, wheel
from tests.support.files import write_tree

SEND = "def send(data: bytes) -> None: ...\n"
STUBS = {"pkg-stubs/__init__.pyi": "from pkg._core import send as send\n", "pkg-stubs/_core.pyi": SEND}
PYPROJECT = {"pyproject.toml": '[project]\nname = "types-pkg"\nversion = "1.0.0"\n'}


@pytest.mark.parametrize(
    ("name", "paths", "package"),
    [
        ("types_PyYAML", ["yaml-stubs/__init__.pyi"], "yaml"),
        ("types_a_b", ["a_b-stubs/__init__.pyi", "other-stubs/__init__.pyi"], "a_b"),
        ("web_stubs", ["web-stubs/__init__.pyi", "web_plugin/__init__.py"], "web"),
        ("acme_cloud_stubs", ["acme-stubs/cloud/__init__.pyi"], "acme"),
    ],
)
def test_the_package_of_a_wheel_of_stubs_is_found(tmp_path, name, paths, package):
    path = tmp_path / f"{name}-1.0-py3-none-any.whl"
    path.write_bytes(wheel(dict.fromkeys(paths, "")))
    assert open_source(str(path)).package == package


@pytest.mark.parametrize("source", [".", "pkg-stubs", "HEAD", "a.whl", "a.tar.gz", "a.zip", "types-pkg==1.0"])
def test_stubs_are_read_from_every_kind_of_source(repo, index, source):
    repo.commit(STUBS)
    repo.write({"a.whl": wheel(STUBS), "a.zip": wheel(STUBS), "a.tar.gz": sdist(STUBS)})
    index.publish("types-pkg", "1.0", STUBS)
    assert "send(data: bytes) -> None" in repo.signote("api", source).out


def test_stubs_in_a_namespace_are_read_beside_its_other_code(signote, tmp_path):
    write_tree(tmp_path, {"acme-stubs/cloud/__init__.pyi": SEND, "acme/other/__init__.py": ""})
    assert "acme.cloud.send" in signote("api", ".", "--package", "acme.cloud", "--format", "json").json["symbols"]


@pytest.mark.parametrize("stubs", ["pkg-stubs", "src/pkg-stubs"])
def test_a_package_s_code_wins_over_its_stubs(signote, tmp_path, stubs):
    write_tree(tmp_path, {f"{stubs}/__init__.pyi": SEND, "pkg/__init__.py": "def close(): ..."})
    assert set(signote("api", ".", "--format", "json").json["symbols"]) == {"pkg", "pkg.close"}


def test_the_origin_of_stubs_leads_back_to_them(repo):
    repo.commit(PYPROJECT | STUBS)
    project = load_project(repo.root)
    assert reopen(source_at(project, "HEAD").origin(), project).tree.read("pkg-stubs/_core.pyi") == SEND.encode()


@pytest.mark.parametrize("root", ["", "src/"])
def test_a_repository_of_stubs_is_checked_linted_and_released(repo, root):
    repo.commit(PYPROJECT | {root + path: text for path, text in STUBS.items()})
    repo.git("tag", "v1.0.0")
    assert repo.signote("init").code == 0
    repo.commit()
    repo.git("switch", "-qc", "topic")
    file = f"{root}pkg-stubs/_core.pyi"
    repo.commit({file: "\n" + SEND.replace("bytes", "bytes, timeout: int = ...")})
    assert f"{file}:2: error[undocumented-change]" in repo.signote("check").out
    assert f"{file}:1: error[missing-entry]" in repo.signote("lint", "--base", "main").out

    claim = "api:\n  - {change: parameter-added, symbol: pkg.send, parameter: timeout}\n"
    repo.commit({"changelog/unreleased/timeout.yaml": f"type: feature\nsummary: A send can time out.\n{claim}"})
    assert repo.signote("lint", "--base", "main").code == 0
    assert repo.signote("release", "1.1.0").code == 0
    assert "origin: git pkg-stubs=" in (repo.root / "changelog/1.1.0/api.txt").read_text()


def test_a_sparse_checkout_that_lacks_some_stubs_is_refused(repo):
    repo.commit(PYPROJECT | STUBS | {"pkg-stubs/sub/__init__.pyi": "", "changelog/unreleased/release.yaml": ""})
    repo.git("sparse-checkout", "set", "--no-cone", "/*", "!/pkg-stubs/sub/")
    assert "git sparse-checkout add pkg-stubs" in repo.signote("check").err
