import pytest

from signote._internal.config.load import load_project
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.native import native_sources
from tests.support.branches import Topic
from tests.support.files import write_tree

PROJECT = '[project]\nname = "pkg"\n'
MATURIN = '[build-system]\nbuild-backend = "maturin"\n'
ELSEWHERE = ["tests/check.c", "benches/main.rs", "examples/demo.cpp", "src/notes.txt"]


@pytest.mark.parametrize(
    ("settings", "files", "built", "others"),
    [
        ("", {}, [], ["src/lib.rs", "lib.c"]),
        (MATURIN, {"Cargo.toml": ""}, ["src/lib.rs", "src/tools/mod.rs"], ["xtask/src/main.rs"]),
        (MATURIN, {"rust/Cargo.toml": ""}, ["rust/src/lib.rs"], []),
        ("[tool.maturin]", {"Cargo.toml": 'lib = { path = "rust/lib.rs" }'}, ["rust/io.rs"], ["src/main.rs"]),
        (
            '[tool.maturin]\nmanifest-path = "crates/py/Cargo.toml"',
            {
                "Cargo.toml": '[workspace.dependencies]\nio = { path = "crates/io" }\ncli = { path = "crates/cli" }',
                "crates/py/Cargo.toml": '[dependencies]\ncore = { path = "../core" }\nio.workspace = true\npyo3 = "1"',
                "crates/core/Cargo.toml": '[dependencies]\npy = { path = "../py" }',
            },
            ["crates/py/src/lib.rs", "crates/core/src/lib.rs", "crates/io/src/lib.rs"],
            ["crates/cli/src/main.rs"],
        ),
        ('[[tool.setuptools-rust.ext-modules]]\npath = "ext/Cargo.toml"', {}, ["ext/src/lib.rs"], []),
        ('[[tool.setuptools.ext-modules]]\nsources = ["csrc/a.c"]', {}, ["csrc/a.c", "csrc/a.h"], ["other/b.c"]),
        ("", {"setup.py": 'setup(ext_modules=[Extension("a", glob("csrc/**/*.c"))])'}, ["csrc/x/a.c"], ["b.c"]),
        ("", {"setup.py": "from skbuild import setup"}, ["lib/a.cpp"], []),
        ('[tool.scikit-build]\ncmake.source-dir = "cpp"', {}, ["cpp/a.cpp"], ["other/a.cpp"]),
        ('[build-system]\nbuild-backend = "mesonpy"', {}, ["a.c", "lib/b.F90"], []),
        (MATURIN, {"Cargo.toml": "not [toml", "setup.py": "not python:"}, ["src/lib.rs"], []),
        (f'{MATURIN}[tool.signote.projects.other]\npackage = "pkg"', {"Cargo.toml": ""}, [], ["src/lib.rs"]),
        (
            '[tool.signote]\nsource = "fast/python"',
            {"fast/pyproject.toml": MATURIN, "fast/Cargo.toml": ""},
            ["fast/src/lib.rs"],
            ["src/lib.rs"],
        ),
    ],
)
def test_the_build_settings_tell_which_native_files_are_built(tmp_path, settings, files, built, others):
    write_tree(tmp_path, {"pyproject.toml": PROJECT + settings, "python/pkg/__init__.py": "", **files})
    found = native_sources(load_project(tmp_path), [*built, *others, *ELSEWHERE], [DirectoryTree(tmp_path)])
    assert found == set(built)


@pytest.mark.parametrize(
    ("settings", "file"), [("[tool.maturin]", "src/lib.rs"), ('native-sources = ["grammar"]', "grammar/words.y")]
)
def test_native_code_needs_an_entry_even_if_the_branch_drops_the_setting(repo, settings, file):
    topic = Topic.start(repo)
    topic.library.configure(settings)
    repo.write({"Cargo.toml": "", file: "one"})
    topic.merge()
    repo.write({file: "two"})
    assert topic.lint() == ["missing-entry"]
    topic.library.configure("")
    assert topic.library.signote("lint").code == 1
