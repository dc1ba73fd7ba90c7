import pytest

from signote._internal.config.load import find_root, load_project, load_projects
from signote._internal.config.model import Links
from signote._internal.errors import SignoteError
from tests.support.files import write_tree

HEAD = '[project]\nname = "acme"\n\n[tool.signote]\n'
CLEAN = HEAD + 'alias = "ac"\nexclude = ["acme.compat"]\nexport-style = "keep-a-changelog"\nsource = "src"\n'


@pytest.fixture
def load(tmp_path):
    def load(text, *files):
        return load_projects(write_tree(tmp_path, {"pyproject.toml": text, **dict.fromkeys(files, "")}))

    return load


@pytest.mark.parametrize(
    ("text", "files", "package", "source"),
    [
        ('[project]\nname = "Acme-Client"', ["src/acme_client/__init__.py"], "acme_client", "src"),
        ('[project]\nname = "acme"', ["acme/__init__.py", "other/__init__.py"], "acme", ""),
        ('[project]\nname = "python-acme"', ["acme.py", "setup.py", "other.py"], "acme", ""),
        ('[project]\nname = "soup4"', ["bs/__init__.py", "tests/__init__.py", "docs/conf.py"], "bs", ""),
        ('[project]\nname = "acme"', ["src/core.cpp", "python/acme/__init__.py"], "acme", "python"),
        ('[project]\nname = "acme-db"', ["src/acme/db/__init__.py"], "acme.db", "src"),
        ('[tool.poetry]\nname = "acme"', ["acme/__init__.py", "other/__init__.py"], "acme", ""),
        ('[tool.signote]\nsource = "src/acme"', ["src/acme/__init__.py"], "acme", "src"),
        ('[tool.signote]\npackage = "acme"\nsource = false', [], "acme", None),
    ],
)
def test_the_package_is_found_without_settings(load, text, files, package, source):
    (project,) = load(text, *files)
    assert (project.package, project.source) == (package, source)


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("export-style", "Export_Style").replace("keep-a-changelog", "Keep a Changelog"),
        CLEAN.replace("export-style", "exportStyle").replace("tool.signote", "Tool.Signote"),
        CLEAN.replace('["acme.compat"]', '" ac.compat "'),
        CLEAN.replace("acme.compat", "acme.compat()"),
        CLEAN.replace('"src"', "'.\\src\\'"),
    ],
)
def test_settings_mean_the_same_however_they_are_saved_or_typed(load, variant):
    assert load(variant) == load(CLEAN)


@pytest.mark.parametrize(
    ("lines", "line", "says"),
    [
        ('# exclud\ntitle = "exclud"\nexclud = []', 7, "did you mean `exclude`?"),
        ("alias = 3", 5, 'alias = "ac"'),
        ("alias = ac", 5, 'write `alias = "ac"`'),
        ("source = False", 5, "write `source = false`"),
        ("alias = \u201cac\u201d", 5, "straight quotes"),
        ('export_style = "json"\nexport-style = "json"', 6, "repeats `export_style`"),
        ('snapshots = "deltas"', 5, "did you mean `delta`?"),
        ('tag = "v"', 5, "needs a placeholder: {version}"),
        ('links.issue = "https://example.com/{number}"', 5, "use {id}"),
        ('links.issue = "javascript:alert({id})"', 5, "http(s)"),
        ('labels = ["skip"]', 5, "`exempt.labels`"),
        ('[tool.signote.rules]\nunknown-name = "loud"', 6, "error, warning, note, off"),
        ('[tool.signote.links]\nalias = "ac"', 6, "move it up"),
        ('[[tool.signote.ignore]]\nsymbol = "acme.a"\nchange = "added"', 6, "`reason` is missing"),
        ('exclude = ["compat"]', 5, "did you mean `acme.compat`?"),
        ('exclude = ["acme/compat"]', 5, "a dotted path"),
        ('changelog = "../elsewhere"', 5, "leads outside"),
        ('export = "/tmp/RELEASE.md"', 5, "leads outside"),
        ('export = ".git/hooks/pre-commit"', 5, "git's own folder"),
        ('[tool.signote.projects."../a"]', 5, "cannot be a name"),
        ('alias = "ac"\n[tool.signote.projects.a]', 5, "cannot share"),
        ('projects.a.changelog = "notes"\nprojects.b.changelog = "notes/b"', 6, "overlap"),
        ("exclude = " + "[" * 5000, None, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_is_told_with_its_line_and_its_fix(load, lines, line, says):
    with pytest.raises(SignoteError) as caught:
        load(HEAD + lines + "\n")
    assert (caught.value.file, caught.value.line) == ("pyproject.toml", line)
    assert says in str(caught.value)


@pytest.mark.parametrize("table", ["signote", "tools.signote", "tool.signotes", "tool.sig-note"])
def test_a_table_that_is_nearly_signote_s_is_not_passed_over(load, table):
    with pytest.raises(SignoteError, match=r"name the table `\[tool.signote\]`"):
        load(f'[{table}]\npackage = "acme"\n')


def test_all_mistakes_are_told_at_once(load):
    with pytest.raises(SignoteError, match=r"(?s)pyproject.toml:5: .*pyproject.toml:6: "):
        load(HEAD + "pakage = 1\ntag = 2\n")


def test_a_link_cannot_take_a_path_outside(load, tmp_path):
    (tmp_path / "changelog").symlink_to(tmp_path.parent)
    with pytest.raises(SignoteError, match="leads outside"):
        load(HEAD)


def test_a_new_type_is_published_before_the_other_changes(load):
    (project,) = load(HEAD + 'types = {Build_System = "Build", fix = "Fixed"}')
    assert (list(project.types)[-3:], project.types["fix"]) == (["build-system", "other", "internal"], "Fixed")


@pytest.mark.parametrize(
    ("urls", "pr"),
    [
        ('Funding = "https://github.com/sponsors/o"\nBugs = "https://github.com/o/r/issues"', "github.com/o/r/pull"),
        ('Home = "https://github.com/o/x"\n"Source Code" = "git@github.com:o/r.git"', "github.com/o/r/pull"),
        ('Source = "https://gitlab.example.com/a/b/r/-/tree/main"', "gitlab.example.com/a/b/r/-/merge_requests"),
    ],
)
def test_links_follow_from_the_package_s_metadata(load, urls, pr):
    (project,) = load(f"{HEAD}[project.urls]\n{urls}")
    assert project.links.pr == f"https://{pr}/{{id}}"


def test_source_links_know_the_project_s_folder_in_the_repository(repo):
    repo.write({"app/pyproject.toml": HEAD + 'repository = "https://github.com/o/r"'})
    assert load_project(repo.root / "app").links.source == "https://github.com/o/r/blob/{tag}/app/{file}"


def test_several_projects_share_what_stands_above_them(load, tmp_path):
    text = HEAD + 'rules.a = "off"\nprojects.acme.rules.b = "note"\nprojects.big = {source = false, title = "Big"}\n'
    acme, big = load(text + '[project.urls]\nSource = "https://github.com/o/r"', "src/acme/__init__.py")
    assert (acme.source, acme.changelog, acme.export) == ("src", "changelog/acme", "changelog/acme/RELEASE.md")
    assert (acme.rules, big.rules) == ({"a": "off", "b": "note"}, {"a": "off"})
    assert big.links == Links() != acme.links
    assert load_project(tmp_path, "BIG") == big
    with pytest.raises(SignoteError, match="`--project acme` or `--project big`"):
        load_project(tmp_path)
    with pytest.raises(SignoteError, match="did you mean `big`"):
        load_project(tmp_path, "bug")


def test_the_root_is_the_nearest_folder_that_uses_signote_and_never_outside_the_repository(repo, tmp_path):
    write_tree(tmp_path, {"pyproject.toml": HEAD})
    assert find_root(repo.root) is None
    repo.write({"pyproject.toml": "", "one/pyproject.toml": "", "one/src/a.py": ""})
    assert find_root(repo.root / "one/src") == repo.root / "one"
    repo.write({"pyproject.toml": HEAD})
    assert find_root(repo.root / "one/src") == repo.root


def test_a_project_reads_the_package_of_its_name_whichever_distribution_ships_it(tmp_path):
    settings = '[tool.signote.projects.pkg]\n[tool.signote.projects.old]\ndistribution = "pkg"\n'
    write_tree(tmp_path, {"pyproject.toml": settings, "src/pkg/__init__.py": "", "src/old/__init__.py": ""})
    assert [project.package for project in load_projects(tmp_path)] == ["pkg", "old"]


def test_an_inline_table_may_span_lines_as_in_toml_1_1(tmp_path):
    write_tree(tmp_path, {"pyproject.toml": '[tool.signote]\nexempt = {\n  labels = ["skip"],\n}\n'})
    assert load_projects(tmp_path)[0].exempt.labels == ("skip",)
