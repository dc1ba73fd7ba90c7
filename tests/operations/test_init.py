import tomllib

import pytest

from tests.support.files import write_tree

PYPROJECT = '# Ours.\n[project]\nname = "acme-client"  # not the import name\n\n# About ruff.\n[tool.ruff]\n'
CODE = {"src/acme/__init__.py": "def send(): ...\n"}


def settings(root):
    return tomllib.loads((root / "pyproject.toml").read_text("utf-8-sig"))["tool"]["signote"]


def files(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file() and ".git" not in path.parts}


@pytest.fixture
def tagged(repo):
    repo.git("remote", "add", "origin", "https://someone:s3cret@gitlab.example.com/team/acme.git")
    for version in ("1.0.0", "1.1.0"):
        repo.commit({"pyproject.toml": PYPROJECT, **CODE, "CHANGELOG.md": version})
        repo.git("tag", f"release-{version}")
    return repo


def test_the_package_the_tags_and_the_address_are_found(tagged):
    result = tagged.signote("init")
    assert settings(tagged.root) == {"tag": "release-{version}", "repository": "https://gitlab.example.com/team/acme"}
    assert (tagged.root / "pyproject.toml").read_text().startswith(PYPROJECT)
    assert sorted(path.name for path in (tagged.root / "changelog").iterdir()) == ["1.0.0", "1.1.0", "unreleased"]
    assert "signote import CHANGELOG.md" in result.out
    assert tagged.signote("check").code == 0


def test_a_second_run_changes_nothing(tagged):
    tagged.signote("init", "--since", "1.1")
    before = files(tagged.root)
    assert tagged.signote("init").code == 0
    assert files(tagged.root) == before
    assert not (tagged.root / "changelog/1.0.0").exists()


def test_a_shallow_clone_is_warned_of_once(tagged, signote, tmp_path):
    tagged.git("clone", "--depth", "1", tagged.root.as_uri(), str(tmp_path / "shallow"))
    result = signote("init", cwd=tmp_path / "shallow")
    assert (result.code, result.err.count("this clone is shallow")) == (0, 1)


def test_a_change_after_adoption_needs_an_entry(tagged):
    tagged.signote("init")
    tagged.write({"src/acme/more.py": "def more(): ...\n"})
    assert tagged.signote("check").code == 1


def test_a_change_before_adoption_needs_none(tagged):
    tagged.commit({"src/acme/more.py": "def more(): ...\n"})
    assert "complete: false" in tagged.signote("init").out
    assert tagged.signote("check").code == 0


def test_settings_that_exist_keep_their_values_comments_and_line_ends(tagged):
    text = "\ufeff" + PYPROJECT + '[tool.signote]\n# Why.\nRepository = "https://example.com/a/b"\n\n[tool.x]\n'
    tagged.write({"pyproject.toml": text.replace("\n", "\r\n")})
    tagged.signote("init")
    after = (tagged.root / "pyproject.toml").read_bytes().decode()
    assert after.replace('tag = "release-{version}"\r\n', "") == text.replace("\n", "\r\n") != after


def test_a_usual_project_gets_no_settings_and_is_told_to_release(repo):
    repo.write({"pyproject.toml": PYPROJECT, **CODE})
    assert "signote release VERSION" in repo.signote("init").out
    assert (repo.root / "pyproject.toml").read_text() == PYPROJECT
    assert (repo.root / "changelog/unreleased/release.yaml").read_text() == "format: 1\n"


def test_a_project_with_only_a_setup_py_gets_a_pyproject_at_its_root(repo, signote):
    repo.commit({"setup.py": "raise SystemExit", **CODE})
    assert signote("init", cwd=repo.root / "src/acme").code == 0
    assert settings(repo.root) == {"package": "acme"}


def test_another_tool_s_changelog_folder_is_left_to_it(tagged):
    tagged.commit({"changelog/12.bugfix.rst": "Fixed."})
    tagged.signote("init")
    assert settings(tagged.root)["changelog"] == "release-notes"
    assert tagged.signote("check").code == 0


def test_each_of_several_projects_gets_its_own_tags(repo):
    pyproject = "[tool.signote.projects.one]\n[tool.signote.projects.two]\n"
    repo.commit({"pyproject.toml": pyproject, "packages/one/src/one/__init__.py": "", "two/two/__init__.py": ""})
    for name in ("one-1.0", "two/v2.0"):
        repo.git("tag", name)
    repo.signote("init")
    assert settings(repo.root) == {"projects": {"one": {"tag": "one-{version}"}, "two": {"tag": "two/v{version}"}}}
    assert (repo.root / "changelog/two/2.0/api.txt").exists()


def test_a_package_that_cannot_be_told_is_asked_for(signote, tmp_path):
    write_tree(tmp_path, {"one/__init__.py": "", "two/__init__.py": ""})
    result = signote("init")
    assert (result.code, "`one`, `two`" in result.err, "--package" in result.err) == (2, True, True)
    assert not (tmp_path / "pyproject.toml").exists()
    assert signote("init", "--package", "two").code == 0


def test_an_empty_folder_gets_the_history_of_a_published_package(signote, index, tmp_path):
    for version, text in {"0.9": "", "1.0": "def a(): ...", "1.1": "def (", "1.2": "def b(): ..."}.items():
        index.publish("acme-client", version, {"acme/__init__.py": text})
    result = signote("init", "--distribution", "acme-client", "--since", "1.0")
    assert (result.code, "skipped 1.1" in result.err) == (0, True)
    assert settings(tmp_path) == {"distribution": "acme-client", "package": "acme", "source": False}
    assert sorted(path.name for path in (tmp_path / "changelog").iterdir()) == ["1.0", "1.2"]
    assert signote("init", "--distribution", "acme-client").code == 0


@pytest.mark.parametrize("arguments", [("nothing",), ("acme", "--since", "2"), ("../acme",), ("acme", "--since", "x")])
def test_a_mistaken_request_leaves_the_folder_empty(signote, index, tmp_path, arguments):
    index.publish("acme", "1.0", {"acme/__init__.py": ""})
    assert signote("init", "--distribution", *arguments).code == 2
    assert not list(tmp_path.iterdir())


def test_a_history_only_project_keeps_the_releases_that_were_chosen_for_it(signote, index, tmp_path):
    index.publish("acme", "1.0", {"acme/__init__.py": ""})
    signote("init", "--distribution", "acme")
    index.requests.clear()
    assert (signote("init").code, index.requests) == (0, [])


def test_the_lint_works_in_a_cycle_that_began_before_adoption(tagged):
    tagged.commit({"src/acme/more.py": "def more(): ...\n"})
    tagged.signote("init")
    tagged.commit()
    tagged.git("switch", "-qc", "topic")
    tagged.commit({"src/acme/__init__.py": ""})
    assert [finding["rule"] for finding in tagged.signote("lint", "--format", "json").json["findings"]] == [
        "undocumented-change",
        "missing-entry",
    ]


def test_tags_that_look_like_releases_and_are_not_recorded_are_named(repo):
    repo.commit({"pyproject.toml": '[project]\nname = "kiln"\n', "kiln.py": ""})
    for tag in ("rel_0_9", "nightly", "1.0", "v1.0"):
        repo.git("tag", tag)
    result = repo.signote("init")
    assert (result.code, result.err.strip().rpartition(": ")[2]) == (0, "rel_0_9")


@pytest.mark.parametrize(("decorator", "is_proposed"), [("acme_export", True), ("route", False)])
def test_a_decorator_that_declares_names_is_proposed_and_not_set(tagged, decorator, is_proposed):
    code = "".join(f"@{decorator}('io.{name}')\ndef {name}(): ...\n" for name in ("load", "dump", "copy"))
    tagged.commit({"src/acme/impl.py": f"def {decorator}(name): ...\n{code}"})
    assert (f'export-decorators = ["{decorator}"]' in tagged.signote("init").out) == is_proposed
    assert "export-decorators" not in settings(tagged.root)


def tag(repo, *names):
    for name in names:
        repo.commit({"pyproject.toml": PYPROJECT, "src/acme/__init__.py": f"def send(): ...\n# {name}\n"})
        repo.git("tag", name)


def baseline(repo):
    return (repo.root / "changelog/unreleased/release.yaml").read_text().partition("previous: ")[2].split()[0]


OWN_NOTES = "# Changelog\n\nWe follow semver.\n\n## 1.1.0\n\n- The _second_.\n\n## 1.0.0\n\nThe first.\n"


def test_a_minimal_start_records_one_release_and_goes_on_in_the_projects_changelog(tagged):
    tagged.commit({"CHANGELOG.md": OWN_NOTES})
    assert tagged.signote("init", "--minimal").code == 0
    assert sorted(line[3:] for line in tagged.git("status", "--porcelain", "-uall").splitlines()) == [
        "CHANGELOG.md",
        "changelog/1.1.0/api.txt",
        "changelog/1.1.0/release.yaml",
        "changelog/unreleased/release.yaml",
        "pyproject.toml",
    ]
    before = files(tagged.root)
    assert (tagged.signote("init", "--minimal").code, files(tagged.root)) == (0, before)
    tagged.signote("new", "--summary", "No leak.")
    assert (tagged.signote("release").code, tagged.signote("export", "--check").code) == (0, 0)
    intro, _, releases = OWN_NOTES.partition("## ")
    text = (tagged.root / "CHANGELOG.md").read_text()
    assert text.startswith(intro) and text.endswith(releases) and text.count("1.1.0") == 1
    assert text.index("## 1.1.1") < text.index("No leak.") < text.index("## 1.1.0")


def test_a_long_history_gets_deltas_and_a_few_lines_of_report(repo):
    for name in ("v0.1", "v0.2"):
        repo.commit({"src/acme/__init__.py": f"print '{name}'\n"})
        repo.git("tag", name)
    tag(repo, *(f"v1.{minor}" for minor in range(6)))
    result = repo.signote("init")
    assert settings(repo.root) == {"snapshots": "delta"}
    assert "Recorded 6 releases, 1.0 to 1.5.\nWrote 13 files into changelog/" in result.out
    assert result.err.count("skipped") == 1 and "and 1 more that cannot be read, up to 0.2" in result.err


def test_a_project_that_has_recorded_releases_keeps_its_behaviour(repo):
    tag(repo, *(f"v1.{minor}" for minor in range(7)))
    repo.signote("snapshot")
    repo.signote("init")
    assert (repo.root / "pyproject.toml").read_text() == PYPROJECT


@pytest.mark.parametrize(("ignored", "after"), [(b"*.pyc\r\ndist", b"*.pyc\r\ndist\r\n/site/\r\n"), (b"site", b"site")])
def test_git_is_made_to_ignore_the_site(tagged, ignored, after):
    tagged.commit({".gitignore": ignored})
    tagged.signote("init")
    assert (tagged.root / ".gitignore").read_bytes() == after


def test_calendar_versions_are_seen(repo, monkeypatch):
    for year in (24, 25):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"20{year}-03-01T12:00:00Z")
        tag(repo, f"v{year}.1.0")
    repo.signote("init")
    assert settings(repo.root) == {"versioning": "YY.MINOR.MICRO"}


@pytest.mark.parametrize("options", [(), ("--minimal",)])
@pytest.mark.parametrize("is_on_a_side_branch", [False, True])
def test_an_abandoned_prerelease_is_not_the_baseline(repo, options, is_on_a_side_branch):
    tag(repo, *(("v0.5.0", "v1.0.0b0") if is_on_a_side_branch else ("v1.0.0b0", "v0.5.0")))
    if is_on_a_side_branch:
        repo.commit()
        repo.git("tag", "-f", "v1.0.0b0")
        repo.git("reset", "-q", "--hard", "HEAD^")
    repo.signote("init", *options)
    assert baseline(repo) == "0.5.0"


def test_a_skipped_tag_is_no_release(repo):
    tag(repo, "v1.0.0", "v9.9.9", "v1.1-nightly-x")
    repo.commit({"pyproject.toml": PYPROJECT + '[tool.signote]\nskip-tags = ["v9.*", "*nightly*"]\n'})
    result = repo.signote("init")
    assert (baseline(repo), (repo.root / "changelog/9.9.9").exists(), "skipped" in result.err) == (
        "1.0.0",
        False,
        False,
    )


@pytest.mark.parametrize(
    "packaging",
    [
        {"setup.cfg": "[metadata]\nname = acme-client\ndescription = 100% ours\n"},
        {"setup.py": "import setuptools\nNAME = 'acme-client'\nraise SystemExit\nsetuptools.setup(name=NAME)\n"},
        {"setup.py": "setup(name='acme-client')", "setup.cfg": "[flake8]", "pyproject.toml": "[tool.ruff]\n"},
    ],
)
def test_the_name_in_setup_cfg_or_setup_py_tells_the_package(repo, packaging):
    repo.commit({**packaging, **CODE, "src/other/__init__.py": ""})
    repo.git("tag", "v1.0.0")
    assert (repo.signote("init").code, repo.signote("check").code) == (0, 0)
    assert settings(repo.root) == {"distribution": "acme-client", "package": ["acme", "other"]}


@pytest.mark.parametrize("heading", ["## [Unreleased]", "## Version 1.2.0\n\nUnreleased"])
def test_a_minimal_start_moves_the_unreleased_notes_into_the_next_release(tagged, heading):
    pending = f"{heading}\n\n<!-- Newest first. -->\n\n### Fixed\n\n- No [leak].\n\n[leak]: https://example.com\n\n"
    tagged.commit({"CHANGELOG.md": OWN_NOTES.replace("## 1.1.0", pending + "## 1.1.0")})
    assert "are now in changelog/unreleased/" in tagged.signote("init", "--minimal").out
    assert tagged.signote("release").code == 0
    above, _, below = (tagged.root / "CHANGELOG.md").read_text().partition("<!-- signote:start -->")
    assert above == "# Changelog\n\nWe follow semver.\n\n<!-- Newest first. -->\n\n[leak]: https://example.com\n\n"
    assert "## 1.1.1\n\n### Fixed\n\n- No [leak](https://example.com)." in below


@pytest.mark.parametrize(
    "pending", ["### Fixed\n", "- Soon.\n\n{{ draft }}\n", "- Soon.\n\n## Our policy\n\nSemver.\n"]
)
def test_an_unreleased_section_stays_if_it_is_empty_or_not_all_of_it_can_be_moved(tagged, pending):
    section = f"## Unreleased\n\n{pending}\n"
    tagged.commit({"CHANGELOG.md": OWN_NOTES.replace("## 1.1.0", section + "## 1.1.0")})
    assert ("still there too" in tagged.signote("init", "--minimal").out) == ("Soon" in pending)
    assert section in (tagged.root / "CHANGELOG.md").read_text()


@pytest.mark.parametrize(("day", "found"), [("2021-09-14", {"skip-tags": ["v1.0.0b0"]}), ("2024-09-14", {})])
def test_a_prerelease_that_was_given_up_long_ago_is_not_recorded(repo, monkeypatch, day, found):
    repo.git("remote", "add", "origin", "https://example.com/team/acme.git")
    for name, date in (("v1.0.0b0", day), ("v0.5.0", "2024-12-06")):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{date}T12:00:00Z")
        tag(repo, name)
    repo.signote("init")
    assert settings(repo.root) == {"repository": "https://example.com/team/acme", **found}
    assert (repo.root / "changelog/1.0.0b0").exists() == (not found)
