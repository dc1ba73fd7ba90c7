import pytest

from tests.support.library import CORE, WITH_TIMEOUT, Library, entry, unreleased


def f(parameters="", returns=""):
    return f"def f({parameters}){returns}: ...\n"


def method(parameters="self", decorator=""):
    return f"class C:\n    {decorator}\n    def m({parameters}): ...\n"


def data(*fields):
    return "from dataclasses import dataclass\n@dataclass\nclass Job:\n" + "".join(f"    {field}\n" for field in fields)


DEPRECATED = "from warnings import deprecated\n@deprecated('Use g.')\n"
SUBCLASS = "class D(C): ...\n"
FOREIGN = "from elsewhere import f\n__all__ = ['f']\n"
IN_A, IN_B = {"a.py": f("x"), "b.py": ""}, {"a.py": "", "b.py": f("x")}

# Each is true, tells the whole diff, and is breaking or not.
TRUE = [
    ("", f(), ["added pkg.f"], False),
    (f(), "", ["removed pkg.f"], True),
    (IN_A, IN_B, ["moved pkg.a.f to=pkg.b.f"], True),
    (f(), DEPRECATED + f(), ["deprecated pkg.f removal=2.0"], False),
    (method(), method(decorator="@property"), ["kind-changed pkg.C.m"], True),
    (f(), "async " + f(), ["async-changed pkg.f"], True),
    ("class C: ...\n" + SUBCLASS, "class C: ...\nclass D: ...\n", ["base-removed pkg.D"], True),
    (f("a"), f("a, b=1"), ["parameter-added pkg.f parameter=b default=1"], False),
    (f("a"), f("a, b"), ["parameter-added pkg.f parameter=b"], True),
    (f("a=1"), f("b=2, a=1"), ["parameter-added pkg.f parameter=b"], True),
    (f("a"), f("a, **rest"), ["parameter-added pkg.f parameter='**rest'"], False),
    (f("a, b"), f("a"), ["parameter-removed pkg.f parameter=b"], True),
    (f("a=1"), f("a"), ["parameter-required pkg.f parameter=a"], True),
    (f("a"), f("b"), ["parameter-renamed pkg.f parameter=a to=b"], True),
    (f("a, b"), f("b, a"), ["parameter-reordered pkg.f"], True),
    (f("a"), f("*, a"), ["parameter-kind-changed pkg.f parameter=a"], True),
    (f("*, a"), f("a"), ["parameter-kind-changed pkg.f parameter=a"], False),
    (f("a=1"), f("a=1000"), ["default-changed pkg.f parameter=a default=10**3"], False),
    (f("a"), f("a=1"), ["default-changed pkg.f parameter=a"], False),
    (f("a: int"), f("a: str"), ["type-changed pkg.f parameter=a"], True),
    (f("", " -> int"), f("", " -> str"), ["type-changed pkg.f"], True),
    ("N = 1", "N = 16", ["value-changed pkg.N value=0x10"], False),
    (f("a"), f("a"), ["behavior-changed pkg.f parameter=a"], False),
]
TOLD_ANOTHER_WAY = {
    "a rename as removed plus added": (
        f("a"),
        f("b"),
        ["parameter-removed pkg.f parameter=a", "parameter-added pkg.f parameter=b"],
    ),
    "two changes as a rename": (f("a=1, *, x=0"), f("*, x=0, b=2"), ["parameter-renamed pkg.f parameter=a to=b"]),
    "a move as removed plus added": (IN_A, IN_B, ["removed pkg.a.f", "added pkg.b.f"]),
    "a move into a new module": ({"a.py": f("x")}, IN_B, ["removed pkg.a.f", "added pkg.b"]),
    "two changes as a move": (f(), "def g(): ...", ["moved pkg.f to=pkg.g"]),
    "by an alias": (f() + "longer = f", f("a=1") + "longer = f", ["parameter-added pkg.longer parameter=a"]),
    "on a subclass": (method() + SUBCLASS, method("self, a=1") + SUBCLASS, ["parameter-added pkg.D.m parameter=a"]),
    "removed from a subclass": (method() + SUBCLASS, "class C: ...\n" + SUBCLASS, ["removed pkg.D.m"]),
    "on an heir to the constructor": (
        data("a: int") + "class D(Job): ...",
        data("a: int", "b: int = 0") + "class D(Job): ...",
        ["parameter-added pkg.D parameter=b"],
    ),
    "on __init__": (data("a: int"), data("a: int", "b: int = 0"), ["parameter-added pkg.Job.__init__ parameter=b"]),
    "a field as an attribute": (data("a: int"), data("a: int", "b: int = 0"), ["added pkg.Job.b"]),
    "a member of an added class": ("", method(), ["added pkg.C", "added pkg.C.m"]),
    "a member of a removed class": (method(), "", ["removed pkg.C", "removed pkg.C.m"]),
    "a shift as a reordering": (
        f("a=1"),
        f("b=2, a=1"),
        ["parameter-added pkg.f parameter=b", "parameter-reordered pkg.f"],
    ),
    "a difference that no caller notices": (
        f("a: int = None") + "def g(): ...",
        f("a: int | None = None"),
        ["type-changed pkg.f parameter=a", "removed pkg.g"],
    ),
    "a new path to an old object": (f(), f() + "g = f", ["added pkg.g"]),
    "a default by its constant": (
        "N = 5\n" + f(),
        "N = 5\n" + f("a=N"),
        ["parameter-added pkg.f parameter=a default=N"],
    ),
    "a default by its full path": (
        "N = 5\n" + f(),
        "N = 5\n" + f("a=5"),
        ["parameter-added pkg.f parameter=a default=pkg.N"],
    ),
    "a string in other quotes": (f(), f("a='x'"), ['parameter-added pkg.f parameter=a default="x"']),
    "a string that looks like a list": (f(), f("a='[]'"), ['parameter-added pkg.f parameter=a default="[]"']),
}
FALSE = [
    (f(), f(), "added pkg.f", "already in 1.0.0"),
    (f(), "", "added pkg.f", "no longer exists"),
    (f(), f(), "removed pkg.f", "still exists"),
    (f(), f() + "g = f", "moved pkg.f to=pkg.g", "still exists"),
    (f(), "", "moved pkg.f to=pkg.g", "pkg.g"),
    (DEPRECATED + f(), DEPRECATED + f(), "deprecated pkg.f", "already deprecated"),
    (f(), f(), "kind-changed pkg.f", "did not change"),
    (f(), f(), "async-changed pkg.f", "not async"),
    (method(), method(), "base-removed pkg.C", "no base"),
    (f("a"), f("a"), "parameter-added pkg.f parameter=b", "no parameter `b`"),
    (f("a, **k"), f("a, **k"), "parameter-added pkg.f parameter=a", "already had"),
    (f("a, **k"), f("**k"), "parameter-added pkg.f parameter=a", "already had"),
    (f(), f("a=1"), "parameter-added pkg.f parameter=a default=2", "`1`, not `2`"),
    (f(), f("a"), "parameter-added pkg.f parameter=a default=None", "no default"),
    (f(), f("a=[]"), 'parameter-added pkg.f parameter=a default="[]"', "quotes make it a string"),
    (f(), f("a=None"), "parameter-added pkg.f parameter=a default='None'", "quotes make it a string"),
    (f(), f("a='None'"), "parameter-added pkg.f parameter=a default=None", "not `None`"),
    ("N = 5\n" + f(), "N = 5\n" + f("a=6"), "parameter-added pkg.f parameter=a default=N", "not `N`"),
    ("N = 1", "N = 1", "parameter-added pkg.N parameter=a", "takes no parameters"),
    (f("a"), f("a"), "parameter-removed pkg.f parameter=a", "still has"),
    (f("a"), f("b"), "parameter-removed pkg.f parameter=b", "still has"),
    (f(), f(), "parameter-removed pkg.f parameter=a", "had no parameter"),
    (f("a"), "", "parameter-removed pkg.f parameter=a", "no longer exists"),
    (f("a=1"), f("a=1"), "parameter-required pkg.f parameter=a", "optional"),
    (f("a"), f("a"), "parameter-required pkg.f parameter=a", "already required"),
    (f("a"), f("b"), "parameter-renamed pkg.f parameter=a to=c", "no parameter `c`"),
    (f("a, b"), f("b"), "parameter-renamed pkg.f parameter=a to=b", "already had"),
    (f("a"), f("a, b=1"), "parameter-reordered pkg.f", "position"),
    (f("a"), f("a"), "parameter-kind-changed pkg.f parameter=a", "already positional-or-keyword"),
    (f("a=1000"), f("a=10**3"), "default-changed pkg.f parameter=a", "did not change"),
    (f("a: int | None"), f("a: None | int"), "type-changed pkg.f parameter=a", "did not change"),
    ("N = 1", "N = 1", "value-changed pkg.N", "did not change"),
    ("N = 1", "N = 2", "value-changed pkg.N value=3", "`2`, not `3`"),
    (f(), f(), "value-changed pkg.f", "no value"),
    (f(), "", "behavior-changed pkg.f", "no longer exists"),
    (f(), f(), "behavior-changed pkg.f parameter=a", "no parameter"),
    ("", f("a"), "parameter-added pkg.f parameter=b", "no parameter"),
    (
        "class C:\n    size = 1",
        "class C:\n    size = 1\n    def __init__(self, size=1): ...",
        "added pkg.C.size",
        "already in",
    ),
]
UNVERIFIABLE = [
    (f("**options"), f("**options"), "parameter-added pkg.f parameter=a", "**options"),
    (f("**options"), f("**options"), "parameter-removed pkg.f parameter=a", "**options"),
    (FOREIGN, FOREIGN, "parameter-added pkg.f parameter=a", "does not show"),
    (FOREIGN, FOREIGN, "async-changed pkg.f", "does not show"),
    (FOREIGN, FOREIGN, "added pkg.f.member", "does not show"),
    (f(), f(), "deprecated pkg.f", "marks"),
    (f("a"), f("a"), "deprecated pkg.f parameter=a", "marks"),
    (f("a"), f("a: int"), "type-changed pkg.f parameter=a", "does not tell"),
    (f(), f("a=make()"), "parameter-added pkg.f parameter=a default=5", "does not tell"),
    (f(), "", "moved pkg.f to=elsewhere.f", "elsewhere.f"),
    ("", f(), "added pkg.f unchecked=Generated.", "Generated."),
]


@pytest.mark.parametrize(("old", "new", "claims", "breaking"), TRUE)
def test_a_true_claim_is_verified_and_covers_its_change(tmp_path, old, new, claims, breaking):
    release = unreleased(tmp_path, old, new, *claims)
    (note,) = release.entries
    assert [(claim.verdict.name, claim.breaking) for claim in note.claims] == [("verified", breaking)]
    assert release.undocumented == ()


@pytest.mark.parametrize("name", TOLD_ANOTHER_WAY)
def test_a_claim_need_not_use_the_words_of_the_diff(tmp_path, name):
    old, new, claims = TOLD_ANOTHER_WAY[name]
    release = unreleased(tmp_path, old, new, *claims)
    assert [claim.verdict.reason for claim in release.entries[0].claims] == [None] * len(claims)
    assert release.changes
    assert release.undocumented == ()


@pytest.mark.parametrize(("old", "new", "claim", "reason"), FALSE)
def test_a_false_claim_is_refuted_with_its_reason(tmp_path, old, new, claim, reason):
    (checked,) = unreleased(tmp_path, old, new, claim).entries[0].claims
    assert (checked.verdict.name, checked.is_unknown) == ("refuted", False)
    assert reason in checked.verdict.reason


@pytest.mark.parametrize(("old", "new", "claim", "reason"), UNVERIFIABLE)
def test_what_source_cannot_show_is_unverifiable(tmp_path, old, new, claim, reason):
    release = unreleased(tmp_path, old, new, claim)
    (checked,) = release.entries[0].claims
    assert checked.verdict.name == "unverifiable"
    assert reason in checked.verdict.reason
    assert release.undocumented == ()


@pytest.mark.parametrize("kind", ["parameter-kind-changed", "default-changed", "type-changed", "parameter-required"])
def test_a_claim_about_a_parameter_that_went_into_kwargs_is_unverifiable(tmp_path, kind):
    (checked,) = unreleased(tmp_path, f("a, **rest"), f("**rest"), f"{kind} pkg.f parameter=a").entries[0].claims
    assert checked.verdict == ("unverifiable", "pkg.f has no parameter `a`, unless through `**rest`")


@pytest.mark.parametrize("claim", ["added pkg.g", "removed pkg.g", "added pkg._core.f", "added f"])
def test_a_symbol_that_neither_api_has_is_unknown(tmp_path, claim):
    assert unreleased(tmp_path, f(), f(), claim).entries[0].claims[0].is_unknown


@pytest.mark.parametrize("claim", ["parameter-removed pkg.f parameter=a", "parameter-added pkg.f parameter=b"])
def test_half_a_rename_leaves_it_undocumented(tmp_path, claim):
    assert [change.change for change in unreleased(tmp_path, f("a"), f("b"), claim).undocumented] == [
        "parameter-renamed"
    ]


def test_a_member_does_not_stand_for_its_added_class(tmp_path):
    assert [change.symbol for change in unreleased(tmp_path, "", method(), "added pkg.C.m").undocumented] == ["pkg.C"]


def test_a_claim_may_start_with_the_configured_alias(tmp_path):
    release = unreleased(tmp_path, IN_A, IN_B, "moved p.a.f to=p.b.f", settings='alias = "p"')
    assert (release.entries[0].claims[0].path, release.entries[0].claims[0].verdict.name) == (
        "pkg.a.f",
        "verified",
    )


@pytest.mark.parametrize(
    "claim",
    ["parameter-renamed pkg.f parameter=old to=a", "parameter-removed pkg.f parameter=b", "async-changed pkg.f"],
)
def test_a_symbol_that_is_new_in_the_cycle_cannot_break_anyone(tmp_path, claim):
    (note,) = unreleased(tmp_path, "", f("a"), claim, type="breaking").entries
    assert (note.claims[0].verdict.name, note.claims[0].breaking, note.is_breaking) == ("verified", False, False)


@pytest.mark.parametrize(("type", "breaking"), [("breaking", True), ("fix", False)])
def test_a_change_of_behaviour_is_as_breaking_as_its_entry_says(tmp_path, type, breaking):
    assert unreleased(tmp_path, f(), f(), "behavior-changed pkg.f", type=type).entries[0].claims[0].breaking is breaking


def test_before_the_first_release_claims_are_held_against_the_code_alone(tmp_path):
    library = Library.create(tmp_path, WITH_TIMEOUT)
    claims = ("added pkg.send", "parameter-added pkg.send parameter=timeout", "removed pkg.close", "removed pkg.old")
    library.entries(note=entry(*claims))
    judged = library.history().unreleased.entries[0].claims
    assert [claim.verdict.name for claim in judged] == ["verified", "verified", "refuted", "unverifiable"]
    assert not any(claim.breaking for claim in judged)


def test_after_a_release_without_a_snapshot_a_claim_can_be_refuted_but_not_verified(tmp_path):
    library = Library.create(tmp_path, CORE)
    library.release("0.9.0", settings="complete: false", snapshot=False)
    library.release("1.0.0", note=entry("added pkg.send", "parameter-added pkg.send parameter=timeout"))
    assert [claim.verdict.name for claim in library.history().find("1.0").entries[0].claims] == [
        "unverifiable",
        "refuted",
    ]


def test_a_new_override_of_a_new_method_is_verified_though_the_class_has_a_foreign_base(tmp_path):
    code = "import other\nclass Base:\n    {0}\nclass Kind(other.Native, Base):\n    {0}\n"
    release = unreleased(tmp_path, code.format("..."), code.format("def go(self): ..."), "added pkg.Kind.go")
    assert release.entries[0].claims[0].verdict.is_verified
