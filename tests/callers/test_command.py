import json
import os

import pytest

import signote as api
from signote._internal.api.extract.read import extract
from signote._internal.api.snapshot import format_snapshot
from signote._internal.sources.locate import open_source
from tests.support.archives import wheel
from tests.support.files import write_tree
from tests.support.library import Library, entry

OLD = "def slug(text): ...\ndef draw(shape, width=1, color='black'): ...\ndef keep(): ...\n"
NEW = "def draw(shape, width=1, dashed=False, color='black'): ...\ndef keep(): ...\n"
BROKEN = "import pkg\npkg.slug('a')\n"
WORKING = "import pkg\npkg.keep()\n"


@pytest.fixture
def app(tmp_path):
    write_tree(tmp_path, {"old/pkg/__init__.py": OLD, "new/pkg/__init__.py": NEW})
    (tmp_path / "app").mkdir()
    return tmp_path / "app"


@pytest.fixture
def impact(signote, app):
    def run(*arguments, cwd=app):
        return signote("impact", app.parent / "old", app.parent / "new", *arguments, cwd=cwd)

    return run


def places(result):
    return [f"{use['file']}:{use['line']}" for use in result.json["uses"]]


def test_a_report_has_the_line_both_signatures_and_the_fix(app, impact):
    write_tree(app, {"main.py": "import pkg\nif True:\n    pkg.draw('box', 2, 'red')\n"})
    result = impact()
    assert (result.code, result.out) == (
        1,
        "main.py:3: error[breaks] argument 3 of pkg.draw went to `color`, and now goes to `dashed`\n"
        "    code    pkg.draw('box', 2, 'red')\n"
        "    before  draw(shape, width=1, color='black')\n"
        "    after   draw(shape, width=1, dashed=False, color='black')\n"
        "    fix     pass `color` by keyword\n\n"
        "Checked 2 uses of pkg in 1 file: 1 breaks.\n",
    )
    (use,) = impact("--format", "json").json["uses"]
    assert [use[key] for key in ("symbol", "change", "parameter", "level")] == [
        "pkg.draw",
        "parameter-added",
        "dashed",
        "breaks",
    ]


def test_code_that_works_passes_and_says_what_was_checked(app, impact):
    write_tree(app, {"main.py": WORKING, "other.py": ""})
    result = impact()
    assert (result.code, result.out) == (0, "Checked 2 uses of pkg in 2 files: none breaks.\n")


def test_formats_for_ci_name_files_from_the_repositorys_root(repo, impact, tmp_path, monkeypatch):
    repo.commit({"service/main.py": BROKEN})
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    github, gitlab, markdown = (
        impact("--format", name, cwd=repo.root / "service").out for name in ("github", "gitlab", "markdown")
    )
    assert github.startswith("::error file=service/main.py,line=2,title=breaks::pkg.slug was removed")
    assert json.loads(gitlab)[0]["location"] == {"path": "service/main.py", "lines": {"begin": 2}}
    assert "service/main.py:2: error[breaks]" in markdown
    assert markdown in (tmp_path / "summary.md").read_text()


def test_what_git_ignores_and_environments_are_left_out_unless_they_are_named(repo, impact):
    repo.commit({".gitignore": "build/\n", "main.py": BROKEN})
    others = ("build/copy.py", "new.py", "env/lib/x.py", "vendor/y.py")
    repo.write({"env/pyvenv.cfg": "", **dict.fromkeys(others, BROKEN)})
    assert places(impact("--format", "json", "--skip", "vendor", cwd=repo.root)) == ["main.py:2", "new.py:2"]
    assert places(impact("--format", "json", "build", cwd=repo.root)) == ["build/copy.py:2"]


def test_a_single_file_is_checked_alone_with_its_neighbours_names(app, impact):
    write_tree(app, {"lib/__init__.py": "", "lib/a.py": BROKEN, "lib/b.py": "from .a import pkg\n\npkg.slug\n"})
    assert places(impact("--format", "json", "lib/b.py")) == ["lib/b.py:3"]
    assert places(impact("--format", "json", "b.py", cwd=app / "lib")) == ["b.py:3"]
    assert places(impact("--format", "json", "../app/lib/b.py", cwd=app.parent / "old")) == ["../app/lib/b.py:3"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_a_file_saved_in_another_way_gives_the_same_lines(app, impact, encoding):
    write_tree(
        app,
        {"main.py": f"# coding: {encoding.removesuffix('-sig')}\n# é\n{BROKEN}".replace("\n", "\r\n").encode(encoding)},
    )
    assert places(impact("--format", "json")) == ["main.py:4"]


@pytest.mark.parametrize("content", ["x = 1\nprint 'a'\n", b"x = 1\n\xff\n"])
def test_a_file_that_does_not_parse_is_named_and_is_no_pass(app, impact, content):
    write_tree(app, {"main.py": WORKING, "bad.py": content})
    result = impact()
    assert (result.code, "not checked: bad.py:2" in result.out, "--skip" in result.err) == (2, True, True)
    assert impact("--format", "json").json["unread"][0]["file"] == "bad.py"
    assert impact("--skip", "bad.py").code == 0
    write_tree(app, {"main.py": BROKEN})
    assert impact().code == 1


@pytest.mark.parametrize(("files", "says"), [({"main.py": "import os\n"}, "imports pkg"), ({}, "no Python file")])
def test_code_that_never_imports_the_package_is_no_pass(app, impact, files, says):
    write_tree(app, files)
    result = impact()
    assert (result.code, result.out, says in result.err) == (2, "", True)


def test_a_path_that_is_not_there_is_an_error(impact):
    result = impact("nowhere")
    assert (result.code, "cannot find `nowhere`" in result.err) == (2, True)


def test_nothing_runs_and_no_file_changes(app, impact):
    write_tree(app, {"main.py": f"open('ran', 'w')\n{BROKEN}"})
    assert impact().code == 1
    assert os.listdir(app) == ["main.py"]  # noqa: PTH208


def test_code_that_is_hard_to_follow_ends(app, impact):
    ring = "".join(f"def f{n}(**k):\n" + "".join(f"    f{m}(**k)\n" for m in range(12)) for n in range(12))
    chain = "".join(f"def g{n}(): return g{n + 1}()\n" for n in range(500))
    write_tree(app, {"main.py": f"{BROKEN}{ring}f0(a=1)\n{chain}g0()\nx = {'+'.join(['pkg.keep()'] * 800)}\n"})
    result = impact("--format", "json")
    assert (places(result), result.json["unread"]) == (["main.py:2"], [])


def test_a_notebooks_code_cells_count_and_are_reported_at_their_lines_in_the_file(app, impact):
    cells = [
        ("markdown", ["pkg.slug('a')"]),
        ("code", ["%pip install pkg\n", "files = !ls\n", "import pkg\n", "pkg.keep?"]),
        ("code", ["%%bash\n", "pkg.slug a"]),
        ("code", ["%%time\n", "await other()\n", "%time pkg.slug('é')"]),
    ]
    text = json.dumps({"cells": [{"cell_type": kind, "source": source} for kind, source in cells]}, indent=1)
    write_tree(app, {"study.ipynb": text, ".ipynb_checkpoints/study.ipynb": text})
    result = impact("--format", "json")
    (use,) = result.json["uses"]
    assert "%time pkg.slug" in text.splitlines()[use["line"] - 1]
    assert (use["message"], result.json["unread"]) == ("pkg.slug was removed (cell 4)", [])


@pytest.mark.parametrize(
    "cell",
    [
        "x = %time pkg.slug()",
        "%timeit -n 10 -r3 pkg.slug()",
        "%%timeit x = pkg.slug()\nx",
        "timeit pkg.slug()",
        "  pkg.slug()",
        "! ls 'it\npkg.slug()",
        "!pip install \\\n  pkg\npkg.slug()",
        "pip install pkg\npkg.slug()",
        "pkg.files = !ls\npkg.*end*?\nx = (7\n     %2)\npkg.slug()",
        "%%capture output\nfor _ in 'a':\n    %ls\n    pkg.slug()",
    ],
)
def test_a_cell_is_read_as_ipython_runs_it(app, impact, cell):
    cells = [{"cell_type": "code", "source": source} for source in ("import pkg", cell)]
    write_tree(app, {"a.ipynb": json.dumps({"cells": cells})})
    result = impact("--format", "json")
    assert (places(result), result.json["unread"]) == (["a.ipynb:1"], [])


def test_a_notebook_may_be_larger_than_a_module(app, impact, monkeypatch):
    monkeypatch.setattr("signote._internal.sources.directory.MAX_FILE_BYTES", 1000)
    write_tree(
        app, {"a.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": BROKEN, "outputs": "x" * 2000}]})}
    )
    assert impact().code == 1


def test_python_2_gets_advice_that_impact_can_follow(app, impact):
    write_tree(app, {"main.py": WORKING, "old.py": "print 'a'\n"})
    assert "--since" not in impact().err
    write_tree(app.parent, {"old/pkg/__init__.py": "print 'a'\n"})
    assert "--since" not in impact().err


def test_a_cell_that_does_not_parse_is_named_and_the_others_are_checked(app, impact):
    cells = [{"cell_type": "code", "source": source} for source in ("def (", BROKEN)]
    write_tree(app, {"a.ipynb": json.dumps({"cells": cells}), "b.ipynb": "{"})
    result = impact("--format", "json")
    assert places(result) == ["a.ipynb:1"]
    assert [problem["message"][:15] for problem in result.json["unread"]] == ["cell 1 does not", "the notebook ca"]


def test_a_published_dependent_is_checked_and_what_its_author_left_unreadable_is_only_named(impact, index, app):
    files = {"user/__init__.py": WORKING, "user/template.py": "{{ name }} = \n"}
    index.publish("user", "1.0", files)
    result = impact("user==1.0")
    assert (result.code, "not checked: user/template.py:1" in result.out) == (0, True)
    write_tree(app, {"user-2.0-py3-none-any.whl": wheel({"user/__init__.py": BROKEN})})
    assert places(impact("user-2.0-py3-none-any.whl", "--format", "json")) == ["user/__init__.py:2"]


def test_the_installed_packages_that_depend_on_the_library_are_checked(app, impact):
    site = app / ".venv/lib/python3.12/site-packages"
    installed = {"the_lib": ("pkg", ""), "user": ("user", "The.Lib>=1; extra == 'x'"), "other": ("other", "more")}
    for name, (package, requirement) in installed.items():
        metadata = f"Name: {name}\nVersion: 1.0\n" + (requirement and f"Requires-Dist: {requirement}\n")
        files = {"METADATA": metadata, "RECORD": f"{package}/__init__.py,,\n"}
        write_tree(site / f"{name}-1.0.dist-info", files)
        write_tree(site, {f"{package}/__init__.py": BROKEN})
    result = impact("--installed", ".venv", "--format", "json")
    assert places(result) == [".venv/lib/python3.12/site-packages/user/__init__.py:2"]
    assert result.json["remarks"][-1] == "the packages in .venv that depend on pkg: user==1.0"
    assert "no installed packages" in impact("--installed", ".venv/lib").err


def test_a_published_release_tells_its_version_where_its_code_does_not(signote, index, app):
    for version, code in (("1.0", OLD), ("2.0", NEW)):
        index.publish("pkg", version, {"pkg/__init__.py": f"{code}__version__ = metadata.version('pkg')\n"})
    write_tree(app, {"main.py": "import pkg\nif pkg.__version__ < '2':\n    pkg.slug\nelse:\n    pkg.slug\n"})
    assert places(signote("impact", "pkg==1.0", "pkg==2.0", "--format", "json", cwd=app)) == ["main.py:5"]


@pytest.mark.parametrize(
    ("old", "new", "line", "fix"),
    [
        ("def f(*, retries=3): ...", "def f(*, attempts=3): ...", "pkg.f(retries=1)", "write `attempts=`"),
        (
            "from warnings import deprecated\n@deprecated('Use `g` instead.')\ndef f(): ...\ndef g(a): ...",
            "def g(a): ...",
            "pkg.f()",
            "use `pkg.g`",
        ),
        (
            "def f(): ...",
            "def __getattr__(name):\n    if name == 'f':\n        raise ImportError('It has moved to `other.f`.')",
            "pkg.f()",
            "use `other.f`",
        ),
        (
            "import warnings\ndef _check(old):\n    if old is not None:\n"
            "        warnings.warn(\"'name' has been renamed to 'title'.\", DeprecationWarning)\n"
            "def f(title=None, name=None):\n    _check(name)",
            "def f(title=None): ...",
            "pkg.f(name='a')",
            "use `title`",
        ),
        (
            "from warnings import deprecated\nclass _Base:\n    def dense(self): ...\n    @property\n"
            "    @deprecated('Use `.dense()` instead.')\n    def A(self): ...\n"
            "class Dia(_Base): ...\nclass Rows(_Base): ...",
            "class _Base:\n    def dense(self): ...\nclass Dia(_Base): ...\nclass Rows(_Base): ...",
            "pkg.Rows().A",
            "use `pkg.Rows.dense`",
        ),
    ],
)
def test_the_fix_is_what_the_source_names(app, impact, old, new, line, fix):
    write_tree(app.parent, {"old/pkg/__init__.py": old, "new/pkg/__init__.py": new, "app/a.py": f"import pkg\n{line}"})
    assert [use["fix"] for use in impact("--format", "json").json["uses"]] == [fix]


@pytest.fixture
def library(repo):
    library = Library.create(repo.root, OLD)
    repo.commit()
    library.release("1.0.0")
    library.code(OLD.replace("def slug(text): ...\n", ""))
    repo.commit()
    library.release("2.0.0", gone=entry("removed pkg.slug", type="breaking", migration="Use `str.lower`."))
    source = open_source("HEAD", project=library.project)
    library.write({"changelog/2.0.0/api.txt": format_snapshot(extract(source), source.origin())})
    library.code(NEW)
    claim = "parameter-added pkg.draw parameter=dashed"
    library.entries(dashes=entry(claim, type="breaking", migration="Write `color=`."))
    library.write({"examples/a.py": f"{BROKEN}pkg.draw('box', 2, 'red')\n"})
    return library


@pytest.mark.parametrize(
    ("old", "new", "fixes"),
    [
        ("1.0.0", "2.0.0", ["Use `str.lower`."]),
        ("1.0.0", ".", ["Use `str.lower`.", "Write `color=`."]),
        ("2.0.0", ".", ["Write `color=`."]),
    ],
)
def test_between_recorded_releases_the_fix_is_the_entrys_migration(library, old, new, fixes):
    assert [use["fix"] for use in library.signote("impact", old, new, "--format", "json").json["uses"]] == fixes


def test_the_python_api_gives_the_same_uses(app):
    write_tree(app, {"main.py": BROKEN, "bad.py": "def ("})
    found = api.impact(app.parent / "old", app.parent / "new", app)
    assert [(use.line, use.symbol, use.level) for use in found.uses] == [(2, "pkg.slug", "breaks")]
    assert (found.ok, found.files, len(found.unread)) == (False, 1, 1)


def test_a_recorded_release_whose_code_is_out_of_reach_is_checked_by_its_snapshot(tmp_path):
    makers = "from .client import Client\n__all__ = ['Client', 'connect']\ndef connect() -> Client: ...\n"
    old = "class Base:\n    def flush(self): ...\nclass Client(Base):\n    def __init__(self, a=1, b=2): ...\n"
    library = Library.create(tmp_path, {"__init__.py": makers, "client.py": old})
    library.release("1.0.0")
    library.release("2.0.0", {"__init__.py": makers, "client.py": old.replace("flush", "_flush").replace("a=1, ", "")})
    library.write({"a.py": "import pkg\npkg.connect().flush()\npkg.Client(1)\npkg.Client(b=1)._own\npkg.client.Base\n"})
    for new in ("2.0.0", "."):
        result = library.signote("impact", "1.0.0", new, "--format", "json")
        assert [(use["line"], use["level"]) for use in result.json["uses"]] == [(2, "breaks"), (3, "breaks")]
        assert "only the names in its snapshot" in result.err


def test_what_the_code_guards_is_counted(app, impact):
    write_tree(app, {"main.py": "import pkg\nif hasattr(pkg, 'slug'):\n    pkg.slug('a')\n"})
    assert impact().out.startswith("not reported: 1 line that would break without the code's own guards\n")


def test_a_removed_module_has_no_signature_afterwards_although_its_package_has_the_name(app, impact):
    write_tree(app.parent, {"old/pkg/tools.py": "", "new/pkg/__init__.py": f"{NEW}def tools(): ...\n"})
    write_tree(app, {"main.py": "import pkg.tools\n"})
    (use,) = impact("--format", "json").json["uses"]
    assert (use["change"], use["before"], use["after"]) == ("removed", "module tools", None)
