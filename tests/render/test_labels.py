import pytest

from signote._internal.history.timeline import Timelines
from signote._internal.render.labels import labels_of
from tests.support.library import Library

MARKED = "from warnings import deprecated\n@deprecated('no')\n"
CASES = {
    "as old as the record": (["def f(a): ...", "def f(a): ..."], []),
    "deprecated before the record": ([f"{MARKED}def f(): ...", f"{MARKED}def f(): ..."], []),
    "a deprecation that was taken back": (["def f(): ...", f"{MARKED}def f(): ...", "def f(): ..."], []),
    "a further name is no arrival": (["def f(): ...", "def f(): ...\nlonger = f"], []),
    "an annotation is no news": (["def f(a: int): ...", "def f(a: int | str): ..."], []),
    "back after a removal": (["def f(): ...", "def f(a=1): ...", "", "def f(): ..."], [(None, "Added in 4", "")]),
    "a parameter keeps its past through a rename": (
        ["def f(): ...", "def f(a): ...", "def f(b): ..."],
        [("b", "Changed in 3", "parameter `a` renamed to `b`"), ("b", "Added in 2", "")],
    ),
    "a parameter that is gone has no past": (
        ["def f(): ...", "def f(a=1): ...", "def f(a=2): ...", "def f(): ..."],
        [(None, "Changed in 4", "parameter `a` removed")],
    ),
    "a default": (
        ["def f(a=1): ...", "def f(a=2): ..."],
        [("a", "Changed in 2", "default of `a` changed (`1` becomes `2`)")],
    ),
    "a move": (
        [{"old.py": "def f(): ..."}, {"old.py": "", "__init__.py": "def f(): ..."}],
        [(None, "Changed in 2", "it was `pkg.old.f`")],
    ),
}


@pytest.mark.parametrize(("codes", "expected"), CASES.values(), ids=CASES)
def test_labels_tell_what_holds_for_the_symbol_of_today(tmp_path, codes, expected):
    library = Library.create(tmp_path)
    for number, code in enumerate(codes, 1):
        library.release(str(number), code, settings="complete: false")
    labels = labels_of(Timelines(library.history()).find("pkg.f"))
    assert [(label.parameter, label.title, label.text) for label in labels] == expected


def test_what_another_packages_base_class_may_have_had_is_not_called_new(tmp_path):
    library = Library.create(tmp_path)
    library.release("1", "import other\nclass C(other.Base): ...")
    library.release("2", "import other\nclass C(other.Base):\n    size = 1", settings="complete: false")
    assert labels_of(Timelines(library.history()).find("pkg.C.size")) == []


def test_a_candidates_change_goes_by_its_final_even_if_that_was_imported(tmp_path):
    library = Library.create(tmp_path)
    library.release("1", "")
    library.release("2rc1", "def f(): ...", settings="complete: false")
    library.release("2", settings="imported: true")
    assert [label.title for label in labels_of(Timelines(library.history()).find("pkg.f"))] == ["Added in 2"]
