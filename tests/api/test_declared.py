"""An API that decorators declare: the `export-decorators` setting."""

import pytest

from tests.support.apis import changes, content, read_back

EXPORT = "def export(*names, **options): ...\n"
IMPORT = "from pkg.util.marks import export\n"


@pytest.fixture
def declared(read):
    def read_with(code, **others):
        files = {"pkg/__init__.py": "", "pkg/util/marks.py": EXPORT, "pkg/impl/ops.py": IMPORT + code}
        files |= {f"pkg/impl/{name}.py": text for name, text in others.items()}
        return read(files, export_decorators=("export",))

    return read_with


@pytest.mark.parametrize(
    "code",
    [
        "@export('io.load')\ndef read(path): ...",
        "@export('pkg.io.load')\ndef read(path): ...",
        "@export(['io.load'])\ndef read(path): ...",
        "@export('io.load', v1=['io.old_load'])\ndef read(path): ...",
        "NAME = 'io.load'\n@export(NAME)\ndef read(path): ...",
        "def read(path): ...\nexport('io.load')(read)",
        "def read(path): ...\nload = export('io.load')(read)",
        "from pkg.util import marks\n@marks.export('io.load')\ndef read(path): ...",
        "from pkg.util.marks import export as api\n@api('io.load')\ndef read(path): ...",
        "from otherlib import wrap\n@wrap\n@export('io.load')\ndef read(path): ...",
    ],
)
def test_only_what_is_declared_is_public_however_that_is_written(declared, code):
    api = declared(code + "\ndef helper(): ...")
    assert set(api.symbols) == {"pkg", "pkg.io", "pkg.io.load"}
    assert [parameter.name for parameter in api.get("pkg.io.load").parameters] == ["path"]
    assert content(read_back(api)) == content(api)


def test_a_declaration_in_a_comment_or_a_test_declares_nothing(declared):
    api = declared("# @export('a')\ndef a(): ...", ops_test=IMPORT + "@export('b')\ndef b(): ...")
    assert set(api.symbols) == {"pkg"}


def test_a_constant_is_declared_by_its_name(declared):
    old, new = (declared(f"LIMIT = {n}\nexport('io.LIMIT').export_constant(__name__, 'LIMIT')") for n in (8, 16))
    assert changes(old, new) == ["value-changed pkg.io.LIMIT"]


def test_a_declared_name_whose_object_is_generated_exists_and_is_opaque(declared):
    assert declared("from pkg.impl import gen_ops\nexport('add')(gen_ops.add)").get("pkg.add").is_opaque


def test_a_method_that_a_declared_class_inherits_from_an_undeclared_one_is_compared(declared):
    code = "class Base:\n    def random(self, {}): ...\n@export('data.Dataset')\nclass DatasetV2(Base): ..."
    old, new = (declared(code.format(parameters)) for parameters in ("name=None", "again=None, name=None"))
    assert changes(old, new) == ["parameter-added pkg.data.Dataset.random(again) breaking"]


def test_a_lost_name_is_removed_and_a_definition_may_move_and_be_renamed(declared):
    old = declared("@export('load', 'read')\ndef load(): ...")
    new = declared("", files=IMPORT + "@export('load')\ndef load_v2(): ...")
    assert changes(old, new) == ["removed pkg.read breaking"]
