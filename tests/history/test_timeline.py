import pytest

from signote._internal.history.timeline import Timelines
from tests.support.library import Library, entry

BASE = "class Base:\n    def close(self): ...\n"
CLIENT = "class Client(Base):\n    def send(self, data{}): ...\n"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    library = Library.create(tmp_path_factory.mktemp("library"), settings='alias = "p"')
    rest = "def send(): ...\n"
    library.release("1.0", BASE + rest + "def old(): ...\nclass Gone:\n    def method(self): ...")
    library.release(
        "2.0",
        BASE + rest + CLIENT.format("") + "def new(): ...",
        client=entry("added p.Client", summary="A client."),
        renamed=entry("moved p.old to=p.new", type="breaking"),
        settings="complete: false",
    )
    library.release(
        "3.0",
        BASE + rest + CLIENT.format(", timeout=None") + "def new(): ...\nSession = Client",
        timeout=entry("parameter-added p.Client.send parameter=timeout", summary="Sending can time out."),
        hidden=entry("added p.Session", type="internal", summary="Not for readers."),
        faster=entry("behavior-changed p.new"),
    )
    return library


def story(library, name):
    timeline = Timelines(library.history()).find(name)
    events = [
        (e.release.name, e.entry and e.entry.written.slug, *(c.change for c in e.changes)) for e in timeline.events
    ]
    return timeline.path, events


@pytest.mark.parametrize(
    "name",
    ["pkg.Client.send", "p.Client.send()", "p.Session.send", "Client.send", "Client send", "x = p.Client.send(a=f(1))"],
)
def test_a_method_is_found_by_any_name_and_comes_with_its_class(library, name):
    assert story(library, name) == (
        "pkg.Client.send",
        [("3.0", "timeout", "parameter-added"), ("2.0", "client", "added")],
    )


def test_a_name_that_is_gone_leads_to_what_it_became(library):
    assert story(library, "p.old") == ("pkg.new", [("3.0", "faster", "behavior-changed"), ("2.0", "renamed", "moved")])


def test_a_member_goes_with_its_class(library):
    data = library.signote("history", "p.Gone.method", "--format", "json").json
    assert (data["since"], data["may_be_older"], data["removed"]) == ("1.0", True, "2.0")
    assert data["events"][0]["changes"][0]["detail"] == "together with `p.Gone`"


def test_an_inherited_name_says_since_when_it_exists(library):
    out = library.signote("history", "p.Client.close").out
    assert "p.Base.close" in out and "since 1.0 or earlier" in out and "also p.Client.close, since 2.0" in out


def test_an_internal_entry_shows_its_change_but_not_its_text(library):
    out = library.signote("history", "p.Session").out
    assert "p.Session: added" in out and "A client." in out and "Not for readers" not in out


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("p.Clinet", "did you mean `p.Client`"),
        ("Client.sned", "`p.Client.send`"),
        ("nothing", "signote api"),
        ("(", "signote api"),
    ],
)
def test_an_unknown_name_gets_advice(library, name, advice):
    result = library.signote("history", name)
    assert result.code == 2 and advice in result.err


def test_the_end_of_several_names_lists_them(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0", {"a.py": "def f(): ...", "b.py": "def f(): ..."})
    result = library.signote("history", "f")
    assert result.code == 2 and "pkg.a.f, pkg.b.f" in result.err


def test_a_method_that_source_no_longer_shows_is_not_called_removed(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0", "class C:\n    def m(self): ...")
    library.release("2.0", "import native\nclass C(native.C): ...")
    assert library.signote("history", "pkg.C.m", "--format", "json").json["removed"] is None


def test_a_deprecation_comes_with_its_replacement_and_its_end(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0", "def f(): ...\ndef g(): ...")
    library.release("1.1", soon=entry("deprecated pkg.f replacement=pkg.g removal=2.0", type="deprecation"))
    out = library.signote("history", "pkg.f").out
    assert "use pkg.g" in out and "to be removed in 2.0" in out


def test_an_attribute_that_another_method_now_sets_is_not_gone(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0", "class Job:\n    def __init__(self): self.size = 0")
    library.release("2.0", "class Job:\n    def run(self): self.size = 0", settings="complete: false")
    assert [change.change for change in library.history().find("2.0").changes] == ["added"]
    assert Timelines(library.history()).find("pkg.Job.size").gone_in is None


def test_the_members_of_a_class_that_became_a_constant_are_gone(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0", "class Job:\n    def run(self): ...")
    library.release("2.0", "Job = None", settings="complete: false")
    assert Timelines(library.history()).find("pkg.Job.run").gone_in.name == "2.0"


def member_story(library, name):
    events = library.signote("history", name, "--format", "json").json["member_events"]
    return [(event["version"], change["symbol"]) for event in events for change in event["changes"]]


def test_a_class_lists_its_members_changes(library):
    assert member_story(library, "p.Session") == [("3.0", "pkg.Client.send")]
    assert member_story(library, "p.Client.send") == []
    assert (
        "Members in 3.0 (2026-01-01)\n  p.Client.send: new parameter `timeout`"
        in library.signote("history", "p.Client").out
    )


def test_a_members_change_counts_wherever_it_could_be_reached_at_the_time(tmp_path):
    library, base = Library.create(tmp_path), "class Base:\n    def close(self, {}): ...\nclass Early(Base): ...\n"
    library.release("1.0", {"a.py": base.format("")})
    library.release("2.0", {"a.py": base.format("wait=1")}, settings="complete: false")
    later = {"a.py": base.format("wait=1") + "class Late(Base): ...", "b.py": "from pkg.a import Base"}
    library.release("3.0", later, settings="complete: false")
    assert member_story(library, "pkg.a.Early") == [("2.0", "pkg.a.Base.close")]
    assert member_story(library, "pkg.a.Late") == []
    assert member_story(library, "pkg.a") == [("3.0", "pkg.a.Late"), ("2.0", "pkg.a.Base.close")]


@pytest.mark.parametrize("name", ["pkg.vendored.Thing", "vendored.Thing", "pkg.vendored", "pkg.a.tests.run()"])
def test_an_excluded_name_is_said_not_to_be_covered(tmp_path, name):
    library = Library.create(tmp_path, settings='exclude = ["pkg.vendored", "pkg.*.tests"]')
    library.release("1.0")
    result = library.signote("history", name)
    assert result.code == 2 and "is not covered" in result.err and "did you mean" not in result.err


def test_what_went_out_of_sight_says_so_even_if_the_report_is_ignored(tmp_path):
    library = Library.create(tmp_path, settings='ignore = [{symbol = "pkg.f", change = "hidden", reason = "Known."}]')
    library.release("1.0", "def f(a): ...\ndef g(*args, **kwargs): ...")
    library.release("2.0", "def f(*args, **kwargs): ...\ndef g(*args, **kwargs): ...")
    assert "out of sight since 2.0" in library.signote("history", "pkg.f").out
    assert "pkg.f: out of sight" in library.signote("history", "pkg").out
    assert "may have changed unseen" in library.signote("history", "pkg.g").out
