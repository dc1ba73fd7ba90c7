import pytest

from signote._internal.config.load import load_project
from signote._internal.errors import SignoteError
from signote._internal.sources.locate import open_source, reopen, source_at
from tests.support.archives import wheel
from tests.support.files import write_tree

PYPROJECT = {"pyproject.toml": '[project]\nname = "pkg"\n'}


@pytest.mark.parametrize(
    ("name", "paths", "package"),
    [
        ("attrs", ["attr/__init__.py", "attrs/__init__.py"], "attrs"),
        ("pytest", ["_pytest/__init__.py", "pytest/__init__.py", "py.py"], "pytest"),
        ("scikit_image", ["skimage/__init__.py"], "skimage"),
        ("PyYAML", ["_yaml/__init__.py", "yaml/__init__.py"], "yaml"),
        ("pillow", ["PIL/__init__.py", "tests/__init__.py"], "PIL"),
        ("big_cpu", ["big/__init__.py", "bundled/__init__.py"], "big"),
        ("six", ["six.py"], "six"),
        ("acme_cloud_storage", ["acme/cloud/storage/__init__.py"], "acme.cloud.storage"),
        ("zope.interface", ["zope/interface/__init__.py"], "zope.interface"),
        ("matplotlib", ["matplotlib/__init__.py", "mpl_toolkits/a.py", "pylab.py"], "matplotlib"),
        ("old", ["old-1.0.data/purelib/old/__init__.py"], "old"),
    ],
)
def test_a_wheel_s_package_is_found(tmp_path, name, paths, package):
    path = tmp_path / f"{name}-1.0-py3-none-any.whl"
    path.write_bytes(wheel(dict.fromkeys(paths, "")))
    source = open_source(str(path))
    assert (source.package, source.root, source.is_built) == (package, "", True)


@pytest.mark.parametrize(("folder", "root"), [("", "src"), ("src", ""), ("src/pkg", "")])
def test_a_directory_may_be_the_project_or_the_package_itself(tmp_path, folder, root):
    write_tree(tmp_path, {"src/pkg/__init__.py": "", "tests/__init__.py": "", "setup.py": ""})
    source = open_source(str(tmp_path / folder))
    assert (source.package, source.root) == ("pkg", root)


def test_a_package_that_is_not_there_is_an_error_that_names_what_is(tmp_path):
    write_tree(tmp_path, {"other/__init__.py": "", "pkg/README": ""})
    with pytest.raises(SignoteError, match=r"`pkg` is not in .*there is `other`"):
        open_source(str(tmp_path), package="pkg")


def test_a_ref_is_read_in_the_layout_that_it_had(repo):
    repo.commit({"pkg/__init__.py": "old = 1"})
    repo.git("rm", "-qr", "pkg")
    repo.commit({"app/pyproject.toml": PYPROJECT["pyproject.toml"], "app/src/pkg/__init__.py": ""})
    project = load_project(repo.root / "app")
    assert source_at(project, "HEAD").root == "src"
    assert source_at(project, "HEAD~").tree.read("pkg/__init__.py") == b"old = 1"


def test_a_branch_wins_over_a_folder_of_its_name_without_the_package(repo, monkeypatch):
    repo.commit({"pkg/__init__.py": "", "docs/index.md": ""})
    repo.git("branch", "docs")
    monkeypatch.chdir(repo.root)
    assert open_source("docs").package == "pkg"


@pytest.mark.parametrize(("spec", "advice"), [("mian", "`main`"), ("--output=x", "a git ref"), ("a\nb", "a git ref")])
def test_an_unknown_source_gets_advice(repo, monkeypatch, spec, advice):
    repo.commit({"pkg/__init__.py": ""})
    monkeypatch.chdir(repo.root)
    with pytest.raises(SignoteError, match=advice):
        open_source(spec)


def test_a_commit_s_origin_leads_back_to_its_packages_alone(repo):
    repo.commit({**PYPROJECT, "pkg/__init__.py": "", "_pkg.py": ""})
    project = load_project(repo.root)
    origin = source_at(project, "HEAD").origin()
    repo.commit({"changelog/1.0/api.txt": origin, "tests/test_new.py": ""})
    assert source_at(project, "HEAD").origin() == origin
    assert reopen(origin, project).tree.list("") == {"_pkg.py": False, "pkg": True}


def test_no_command_that_a_repository_configures_is_run(repo, tmp_path):
    repo.commit({**PYPROJECT, "pkg/__init__.py": "", ".gitattributes": "*.py filter=mark"})
    for key in ("core.fsmonitor", "filter.mark.clean", "filter.mark.smudge"):
        repo.git("config", key, f"touch {tmp_path / 'ran'}")
    repo.write({"pkg/__init__.py": "x = 1"})
    assert "uncommitted changes: pkg/__init__.py" in repo.signote("release", "1.0").err
    assert not (tmp_path / "ran").exists()


def test_the_variables_that_a_hook_passes_on_do_not_mislead(repo, monkeypatch):
    repo.commit({"app/pyproject.toml": PYPROJECT["pyproject.toml"], "app/pkg/__init__.py": ""})
    monkeypatch.setenv("GIT_DIR", ".git")
    assert source_at(load_project(repo.root / "app"), "HEAD").tree.list("pkg") == {"__init__.py": False}


def test_a_built_wheel_is_reopened_only_if_it_holds_the_same_code(tmp_path, index):
    name = "dist/pkg-1.0-py3-none-any.whl"
    project = load_project(write_tree(tmp_path, {**PYPROJECT, name: wheel({"pkg/__init__.py": "ours = 1"})}))
    origin = open_source(str(tmp_path / name)).origin()
    assert reopen(origin, project).origin() == origin
    (tmp_path / name).unlink()
    index.publish("pkg", "1.0", {"pkg/__init__.py": "theirs = 1"})
    assert reopen(origin, project) is None
