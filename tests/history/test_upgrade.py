import random
from dataclasses import replace
from itertools import combinations

import pytest

from signote._internal.api.diff.apis import diff
from signote._internal.history.lineage import Lineages
from signote._internal.history.upgrade.guide import compile_guide, plan_upgrade
from tests.support.library import Library, entry

INCOMPLETE = "complete: false"


def released(root, *codes, settings=""):
    library = Library.create(root, settings=settings)
    for number, code in enumerate(codes, 1):
        library.release(f"{number}.0", code, settings=INCOMPLETE)
    return library


def told(changes):
    return sorted(" ".join(filter(None, (c.change, c.symbol, c.parameter, c.to))) for c in changes)


def slugs(notes):
    return [note.written.slug for note in notes]


NET_EFFECTS = {
    "added and then removed is nothing": (["", "def f(): ...", ""], []),
    "removed and brought back is nothing": (["def f(): ...", "", "def f(): ..."], []),
    "brought back in another shape": (["def f(a): ...", "", "def f(a, b=1): ..."], ["parameter-added pkg.f b"]),
    "added and then changed is added": (["", "def f(): ...", "def f(a): ..."], ["added pkg.f"]),
    "changed and then removed is removed": (["def f(): ...", "def f(a): ...", ""], ["removed pkg.f"]),
    "a default that came back": (["def f(a=1): ...", "def f(a=2): ...", "def f(a=1): ..."], []),
    "a default that kept changing": ([f"def f(a={n}, b=0): ..." for n in range(4)], ["default-changed pkg.f a"]),
    "two renames are one": (["def f(a): ...", "def f(b): ...", "def f(c): ..."], ["parameter-renamed pkg.f a c"]),
    "renamed and back": (["def f(a): ...", "def f(b): ...", "def f(a): ..."], []),
    "a rename that the ends do not show": (
        ["def f(a=1): ...", "def f(b=1): ...", "def f(b=2): ..."],
        ["parameter-renamed pkg.f a b"],
    ),
    "a rename that only the ends suggest": (
        ["def f(a): ...", "def f(): ...", "def f(b): ..."],
        ["parameter-added pkg.f b", "parameter-removed pkg.f a"],
    ),
    "members of a new class": (["", "class C: ...", "class C:\n    def m(self): ..."], ["added pkg.C"]),
    "members of a removed class": (["class C:\n    def m(self): ...", "class C: ...", ""], ["removed pkg.C"]),
    "a class brought back with other members": (
        ["class C:\n    def m(self): ...", "", "class C:\n    def n(self, x): ..."],
        ["added pkg.C.n", "removed pkg.C.m"],
    ),
    "a method that went into a compiled base class": (
        [
            "class C:\n    def m(self): ...",
            "class C:\n    def m(self, x=1): ...",
            "import native\nclass C(native.C): ...",
        ],
        [],
    ),
    "a class that changed while it was compiled": (
        [
            "class C:\n    def m(self): ...",
            "import native\nclass C(native.C): ...",
            "class C:\n    def n(self, x): ...",
        ],
        ["added pkg.C.n", "removed pkg.C.m"],
    ),
    "a deprecation taken back": (
        ["def f(): ...", "from warnings import deprecated\n@deprecated('no')\ndef f(): ...", "def f(): ..."],
        [],
    ),
    "two moves are one": (
        [
            {"a.py": "def f(): ...", "b.py": "", "c.py": ""} | {"a.py": "", m: "def f(): ..."}
            for m in ("a.py", "b.py", "c.py")
        ],
        ["moved pkg.a.f pkg.c.f"],
    ),
    "a member changed before and after its class moved": (
        [
            {"a.py": "class C:\n    def m(self): ...", "b.py": ""},
            {"a.py": "class C:\n    def m(self, x=1): ...", "b.py": ""},
            {"a.py": "", "b.py": "class C:\n    def m(self, x=1): ..."},
            {"a.py": "", "b.py": "class C:\n    def m(self, x=1, y=2): ..."},
        ],
        ["moved pkg.a.C pkg.b.C", "parameter-added pkg.a.C.m x", "parameter-added pkg.a.C.m y"],
    ),
    "a change told once for all aliases": (
        ["def long(): ...", "def long(a=1): ...", "def long(a=1): ...\nf = long", "def long(a=1, b=2): ...\nf = long"],
        ["added pkg.f", "parameter-added pkg.long a", "parameter-added pkg.long b"],
    ),
}


@pytest.mark.parametrize(("codes", "expected"), NET_EFFECTS.values(), ids=NET_EFFECTS)
def test_the_guide_shows_the_net_effect(tmp_path, codes, expected):
    upgrade = plan_upgrade(released(tmp_path, *codes).history(), "1.0", f"{len(codes)}.0")
    assert told(upgrade.changes) == expected


@pytest.mark.parametrize("seed", range(3))
def test_without_renames_the_net_effect_is_the_diff_of_the_two_ends(tmp_path, seed):
    chance = random.Random(seed)

    def function(name, first=""):
        parameters = [
            f"{p}={number + chance.choice((0, 10))}" for number, p in enumerate("abc") if chance.random() < 0.7
        ]
        return f"def {name}({first}{', '.join(parameters)}): ...\n" if chance.random() < 0.8 else ""

    def code():
        methods = "".join(f"    {text}" for name in "mn" if (text := function(name, "self, ")))
        return "".join(map(function, "fgh")) + (f"class C:\n    x = 1\n{methods}" if chance.random() < 0.7 else "")

    guide = compile_guide(Lineages(released(tmp_path, *(code() for _ in range(6))).history()))
    for old, new in combinations(range(6), 2):
        ends = diff(guide.releases[old].new, guide.releases[new].new).changes
        assert {replace(c, detail=None) if c.change == "default-changed" else c for c in ends} == set(
            guide.between(old, new).changes
        )


def test_a_type_alias_means_what_it_meant_in_the_starting_release(tmp_path):
    aliased = [f"Size = {meaning}\ndef f(a: Size): ...\n__all__ = ['f']" for meaning in ("int | None", "int | str")]
    history = released(tmp_path, *aliased, "def f(a: int | str, b=1): ...").history()
    assert told(plan_upgrade(history, "1.0", "3.0").changes) == ["parameter-added pkg.f b", "type-changed pkg.f a"]
    assert told(plan_upgrade(history, "2.0", "3.0").changes) == ["parameter-added pkg.f b"]


def test_renames_that_only_the_notes_tell_add_up_to_one(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0", "def first(): ...")
    library.release("2.0", "def second(): ...", one=entry("moved pkg.first to=pkg.second", type="breaking"))
    library.release("3.0", "def third(): ...", two=entry("moved pkg.second to=pkg.third", type="breaking"))
    upgrade = plan_upgrade(library.history(), "1.0", "3.0")
    assert told(upgrade.changes) == ["moved pkg.first pkg.third"]
    assert (slugs(upgrade.steps), upgrade.unexplained) == (["one", "two"], ())


def test_a_note_goes_when_its_changes_cancel_out(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0", "def f(): ...")
    library.release("2.0", "def f(): ...\ndef g(): ...", came=entry("added pkg.g"), fixed=entry(type="fix"))
    library.release(
        "3.0", "def f(): ...", went=entry("removed pkg.g", migration="Do without."), own=entry(type="internal")
    )
    whole, last = (plan_upgrade(library.history(), old, "3.0") for old in ("1.0", "2.0"))
    assert (slugs(whole.steps), slugs(whole.other_entries)) == ([], ["fixed"])
    assert (slugs(last.steps), slugs(last.other_entries)) == (["went"], [])


def test_nobody_migrates_from_a_name_that_they_never_had(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0", "def f(): ...")
    library.release("2.0", "def f(a=1): ...", came=entry("parameter-added pkg.f parameter=a"))
    library.release("3.0", "def f(b=1): ...", went=entry("parameter-renamed pkg.f parameter=a to=b", type="breaking"))
    upgrade = plan_upgrade(library.history(), "1.0", "3.0")
    assert (told(upgrade.changes), upgrade.steps, slugs(upgrade.other_entries)) == (
        ["parameter-added pkg.f b"],
        (),
        ["came"],
    )


def test_a_break_without_a_note_is_on_the_checklist(tmp_path):
    upgrade = plan_upgrade(released(tmp_path, "def f(): ...", "def g(x): ...").history(), "1.0", "2.0")
    assert told(upgrade.unexplained) == ["removed pkg.f"]


def test_a_note_explains_its_break_even_if_it_also_claims_a_change_of_behaviour(tmp_path):
    library = released(tmp_path, "def f(): ...")
    library.release("2.0", "def f(a): ...", both=entry("parameter-added pkg.f parameter=a", "behavior-changed pkg.f"))
    upgrade = plan_upgrade(library.history(), "1.0", "2.0")
    assert (slugs(upgrade.steps), upgrade.unexplained) == (["both"], ())


def test_the_terminal_says_why_a_change_breaks_and_what_a_value_became(tmp_path):
    library = released(tmp_path, "N = 1\ndef f(b=1): ...", "N = 2\ndef f(a=0, b=1): ...")
    out = library.signote("upgrade", "1.0", "2.0").out
    assert "[ ] pkg.f: new parameter `a` (`b` moves from position 1 to 2)" in out and "`1` becomes `2`" in out


def test_a_patch_that_came_out_later_is_not_on_the_way(tmp_path):
    library, fix = released(tmp_path, ""), entry(type="fix")
    library.release("1.0.1", own=entry(type="fix"), backported=fix)
    library.entries("1.0.1", release="date: 2026-06-01\nprevious: 1.0")
    library.release("2.0", previous="1.0", backported=fix)
    notes = plan_upgrade(library.history(), "1.0", "2.0").other_entries
    assert [(note.release.name, note.written.slug) for note in notes] == [("2.0", "backported")]


def test_a_backport_is_told_once_and_not_to_those_who_have_it(tmp_path):
    library, fix = Library.create(tmp_path), entry("added pkg.g", type="fix")
    library.release("1.0", "def f(): ...")
    library.release("1.0.1", "def f(): ...\ndef g(): ...", fix=fix, plain=entry(type="fix"))
    library.release("2.0", previous="1.0")
    library.code("def f(): ...")
    library.snapshot("2.0")
    library.release("2.1", "def f(): ...\ndef g(): ...", fix=fix, plain=entry(type="fix"))
    history = library.history()
    assert slugs(plan_upgrade(history, "1.0", "2.1").other_entries) == ["fix", "plain"]
    assert slugs(plan_upgrade(history, "2.0", "2.1").other_entries) == ["fix", "plain"]
    assert plan_upgrade(history, "1.0.1", "2.1").other_entries == ()
    assert told(plan_upgrade(history, "1.0.1", "2.0").changes) == ["removed pkg.g"]


def test_lifting_an_exclusion_adds_nothing(tmp_path):
    library = released(tmp_path, "def f(): ...", settings='exclude = ["pkg.f"]')
    library.configure("")
    library.release("2.0", "def f(): ...")
    library.release("3.0", "def f(a=1): ...", settings=INCOMPLETE)
    assert plan_upgrade(library.history(), "1.0", "3.0").changes == ()


def test_an_ignored_change_stays_out(tmp_path):
    ignore = 'ignore = [{symbol = "pkg.f", change = "default-changed", reason = "misread"}]'
    library = released(tmp_path, "def f(a=1): ...", "def f(a=2, b=1): ...", settings=ignore)
    assert told(plan_upgrade(library.history(), "1.0", "2.0").changes) == ["parameter-added pkg.f b"]


def test_without_snapshots_the_command_says_that_it_goes_by_the_notes(tmp_path):
    library = Library.create(tmp_path, settings="source = false")
    library.release("1.0", snapshot=False, settings=INCOMPLETE)
    library.release("2.0", snapshot=False, settings=INCOMPLETE, gone=entry(type="breaking", migration="Do without."))
    assert "Do without." in (out := library.signote("upgrade", "1.0", "2.0").out) and "notes alone" in out
    assert library.signote("upgrade", "1.0", "2.0", "--format", "json").json["changes"] is None


def test_the_command_reaches_the_working_tree(tmp_path):
    library = released(tmp_path, "def f(): ...")
    assert library.signote("upgrade", "1.0", "unreleased", "--format", "json").json["changes"] == []
    library.code("def f(a): ...")
    assert "[ ] pkg.f: new parameter `a`" in library.signote("upgrade", "v1.0.0", "unreleased").out


@pytest.mark.parametrize(("old", "new", "advice"), [("2.0", "1.0", "upgrade 1.0 2.0"), ("1.0", "2.1", "nearest: 2.0")])
def test_the_command_refuses_a_pair_that_is_no_upgrade(tmp_path, old, new, advice):
    result = released(tmp_path, "", "").signote("upgrade", old, new)
    assert result.code == 2 and advice in result.err


def checklist(library, old, new):
    rows = library.signote("upgrade", old, new, "--format", "json").json["checklist"]
    return [
        (row["note"] and row["note"]["slug"], [(it["change"], *it["releases"]) for it in row["breaks"]]) for row in rows
    ]


def test_the_checklist_has_removals_first_and_shifts_last_each_with_its_release(tmp_path):
    library = released(
        tmp_path,
        "def a(x=1): ...\ndef b(): ...\ndef c(x): ...\ndef d(): ...",
        "def a(new=0, x=1): ...\nasync def b(): ...\ndef c(x): ...",
        "def a(new=0, x=1): ...\nasync def b(): ...\ndef c(): ...\ndef d(): ...",
        "def a(new=0, x=1): ...\nasync def b(): ...\ndef c(): ...",
    )
    assert checklist(library, "1.0", "4.0") == [
        (None, [("removed", "4.0")]),
        (None, [("parameter-removed", "3.0")]),
        (None, [("async-changed", "2.0")]),
        (None, [("parameter-added", "2.0")]),
    ]


def test_a_symbol_is_on_the_checklist_once_and_its_note_is_not_taken_for_the_whole(tmp_path):
    library = released(tmp_path, "def f(name=None): ...", "def f(a=1, name=None): ...")
    shift = entry("parameter-added pkg.f parameter=b", migration="`name` has moved by one place.")
    library.release("3.0", "def f(a=1, b=2, name=None): ...", shift=shift)
    assert checklist(library, "1.0", "3.0") == [("shift", [("parameter-added", "2.0"), ("parameter-added", "3.0")])]
    whole, last = (library.signote("upgrade", old, "3.0").out for old in ("1.0", "2.0"))
    assert whole.count("[ ]") == 1 and "The note covers 3.0 alone" in whole and "position 1 to 3) in 2.0" in whole
    assert "alone" not in last


def test_a_release_without_a_snapshot_hides_no_break_between_two_that_have_one(tmp_path):
    library = released(tmp_path, "def f(): ...")
    library.release("2.0", "", snapshot=False, settings=INCOMPLETE)
    library.release("3.0", settings=INCOMPLETE)
    assert "[ ] pkg.f: removed in 3.0 or earlier" in library.signote("upgrade", "1.0", "3.0").out


def test_the_command_says_what_the_settings_or_a_snapshot_leave_out(tmp_path):
    library = released(tmp_path, "", settings='exclude = ["pkg.earlier"]')
    library.configure('exclude = ["pkg.vendored"]')
    library.release("2.0", settings=INCOMPLETE)
    out = library.signote("upgrade", "1.0", "2.0").out
    assert "Not covered: pkg.earlier, pkg.vendored." in out and "Nothing is known to break in what is covered." in out


def test_a_new_default_and_a_lost_position_come_last_on_the_checklist(tmp_path):
    old = "def a(x=1): ...\ndef b(x, name=None): ...\ndef c(x): ...\ndef d(): ..."
    library = released(tmp_path, old, "def a(x=2): ...\ndef b(x, *more, name=None): ...\ndef c(x=1): ...")
    assert checklist(library, "1.0", "2.0") == [
        (None, [("removed", "2.0")]),
        (None, [("default-changed", "2.0")]),
        (None, [("parameter-kind-changed", "2.0")]),
    ]
    assert "[ ] pkg.a: default of `x` changed (`1` becomes `2`) in 2.0" in library.signote("upgrade", "1", "2").out


def test_a_release_that_could_not_be_compared_is_no_all_clear(tmp_path):
    library = released(tmp_path, "def f(): ...")
    library.configure('keyword-only-decorators = ["named"]')
    library.release("2.0", "", settings=INCOMPLETE)
    assert "2.0 could not be compared with the release before it" in library.signote("upgrade", "1.0", "2.0").out


def test_the_guide_calls_a_class_by_its_own_name_and_says_which_platform_lost_a_name(tmp_path):
    ticket = "class Ticket:\n    def punch(self{}): ...\nTag = Ticket\n"
    pipe = "import os\nif os.name == 'nt':\n    def pipe(): ...\n"
    out = released(tmp_path, ticket.format("") + pipe, ticket.format(", a")).signote("upgrade", "1.0", "2.0").out
    assert "pkg.Ticket.punch: new parameter" in out and "pkg.pipe: function removed (on Windows)" in out
