from signote._internal.history.deprecations import current_deprecations
from tests.support.library import Library, entry


def module(*names, marked=""):
    lines = [f"def {name}(x=1): ..." for name in names] + [f"@deprecated('no')\ndef {name}(): ..." for name in marked]
    return "\n".join(["from warnings import deprecated", *lines])


def listed(library):
    return [
        (it.path, it.parameter, it.since.name, it.may_be_older, it.replacement, it.removal)
        for it in current_deprecations(library.history())
    ]


def test_a_marker_counts_from_the_release_that_set_it_until_it_goes(tmp_path):
    library = Library.create(tmp_path)
    for version, code in (
        ("1", module("b", marked="acd")),
        ("2", module(marked="abcd")),
        ("3", module("d", marked="ab")),
    ):
        library.release(version, code, settings="complete: false")
    assert listed(library) == [("pkg.a", None, "1", True, None, None), ("pkg.b", None, "2", False, None, None)]


def test_a_note_adds_the_plan_and_can_deprecate_without_a_marker(tmp_path):
    library = Library.create(tmp_path)
    library.release("1", module("a", "b", "c"))
    claims = "deprecated pkg.a replacement=pkg.b removal=4", "deprecated pkg.b parameter=x", "deprecated pkg.c"
    library.release("2", module("b", "c", marked="a"), settings="complete: false", old=entry(*claims))
    library.release("3", module("b", marked="a"), settings="complete: false")
    assert listed(library) == [("pkg.a", None, "2", False, "pkg.b", "4"), ("pkg.b", "x", "2", False, None, None)]


def test_without_snapshots_a_later_note_ends_a_deprecation(tmp_path):
    library, bare = (
        Library.create(tmp_path, settings="source = false"),
        {"snapshot": False, "settings": "complete: false"},
    )
    library.release("1", old=entry("deprecated pkg.a", "deprecated pkg.b"), **bare)
    library.release("2", gone=entry("removed pkg.a", type="breaking"), **bare)
    assert listed(library) == [("pkg.b", None, "1", False, None, None)]


def test_the_plan_that_source_names_stands_without_a_note(tmp_path):
    library = Library.create(tmp_path)
    library.release("1", module("b", marked="a").replace("'no'", "'Use `b`. It will be removed in 4.'"))
    assert listed(library) == [("pkg.a", None, "1", True, "pkg.b", "4")]
