"""A removal or an addition says so if it is only of one path to an object."""

import pytest

from signote._internal.api.diff.apis import diff

IO = "def load(path): ...\ndef dump(path): ...\n"
WIDE = {"pkg/__init__.py": "from .io import load", "pkg/io.py": IO}
NARROW = {**WIDE, "pkg/io.py": IO + "__all__ = []\n"}


def details(old, new, exclude=()):
    return {change.symbol: change.detail for change in diff(old, new, exclude).changes}


def test_a_name_that_all_leaves_out_is_removed_with_the_path_that_still_works(run):
    lines = run(WIDE, NARROW).out.splitlines()
    assert "  pkg.io.load: function removed (only this path is gone, and `pkg.load` still works)" in lines
    assert "  pkg.io.dump: function removed" in lines


def test_a_new_path_names_the_old_one(read):
    assert details(read(NARROW), read(WIDE)) == {"pkg.io.dump": None, "pkg.io.load": "a new path to `pkg.load`"}


def test_an_excluded_path_is_not_offered(read):
    assert details(read(WIDE), read(NARROW), ("pkg.load",)) == {"pkg.io.dump": None, "pkg.io.load": None}


@pytest.mark.parametrize("rest", [{"pkg/io.py": ""}, {}], ids=["function", "module"])
def test_an_import_of_what_was_deleted_is_not_offered(read, rest):
    found = details(read(WIDE), read({"pkg/__init__.py": WIDE["pkg/__init__.py"], **rest}))
    assert set(found.values()) == {None}


def test_a_base_class_is_not_offered_for_a_member_that_is_no_longer_inherited(read):
    base = "class Base:\n    def show(self): ...\n"
    assert details(read(base + "class Table(Base): ..."), read(base + "class Table: ..."))["pkg.Table.show"] is None
