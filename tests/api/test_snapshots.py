import os
import subprocess
import sys
from dataclasses import replace

import pytest

from signote._internal.api.comparability import is_comparable
from signote._internal.api.model import REVISION
from signote._internal.api.snapshot import FORMAT, format_snapshot
from signote._internal.errors import SignoteError
from tests.support.apis import changes, content, parse, read_back

OLD = '''
LIMIT: int = 8
class Client:
    """Talks to the server."""
    def __init__(self, url, *, retries=3): ...
    async def send(self, data: bytes) -> int: ...
Session = Client
def close(): ...
'''
NEW = OLD.replace("retries=3", "retries=5").replace("def close", "def shut")


@pytest.fixture
def text(read):
    return format_snapshot(read(OLD), "somewhere")


def body(text):
    return text.partition("\n\n")[2].splitlines()


def refusal(text, base=None):
    with pytest.raises(SignoteError) as caught:
        parse(text, base)
    assert caught.value.file == "api.txt" and caught.value.line and caught.value.fix
    return caught.value


def test_a_snapshot_has_one_sorted_line_a_symbol_and_no_docstrings(text):
    assert body(text) == [
        "pkg module  # in pkg/__init__.py",
        "pkg.Client class(url, *, retries=3)",
        "pkg.Client.send function(data: bytes) -> int  # async",
        "pkg.LIMIT attribute: int = 8",
        "pkg.Session -> pkg.Client",
        "pkg.close function()",
    ]


def test_the_header_keeps_the_origin_the_settings_and_what_is_excused(read):
    api = read(OLD, exclude=("pkg.beta",), deprecation_decorators=("retired",), keyword_only_decorators=("named",))
    snapshot = parse(format_snapshot(api, "git: a tree", excused=["one", "two"]))
    assert (snapshot.origin, snapshot.excused) == ("git: a tree", {"one", "two"})
    assert content(snapshot.api) == content(api)


def test_layout_and_order_in_the_source_leave_no_trace(read):
    one, other = "A = 'x'\ndef f(a=16): ...\n", '# A comment.\n\ndef f(\n    a=0x10,\n):\n    pass\nA = "x"\n'
    assert format_snapshot(read(one), "") == format_snapshot(read(other), "")


def test_the_api_does_not_depend_on_the_hash_seed(folder_of, tmp_path):
    folder = folder_of("S = {'a', 'b', 'c', 'd'}\nL = list(S)\nF = frozenset(S)\ndef f(a=tuple(S), b=[*S]): ...")

    def listing(seed):
        environment = os.environ | {"PYTHONHASHSEED": seed, "SIGNOTE_CACHE_DIR": str(tmp_path / seed)}
        return subprocess.check_output([sys.executable, "-m", "signote", "api", folder], env=environment, cwd=tmp_path)

    assert listing("1") == listing("2")


@pytest.mark.parametrize(
    "value",
    [
        "'a, b'",
        "' = '",
        "') -> x'",
        "'  # async'",
        "'\\n\\r\\u2028\\x85'",
        "'\\ud800'",
        "'\\'\"\\\\'",
        "b'\\xff'",
        "lambda a, b=1: a",
        "{'a': (1, 2)}",
        "x if y else z",
        "f'{x!r}, {y}'",
    ],
)
def test_a_value_that_looks_like_the_format_reads_back(read, value):
    api = read(f"A = {value}\nB: int = {value}\ndef f(a={value}, b: Literal[{value}] = {value}, *, c=1): ...")
    assert content(read_back(api)) == content(api)


def test_a_member_whose_name_is_no_identifier_does_not_damage_the_snapshot(read):
    assert set(read_back(read("class A: ...\nsetattr(A, 'a b', 1)")).symbols) == {"pkg", "pkg.A"}


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(lambda text: "\ufeff" + text, id="byte order mark"),
        pytest.param(str.rstrip, id="no last newline"),
        pytest.param(lambda text: text.replace("\n", "  \n") + "\n\n", id="trailing space"),
    ],
)
def test_a_snapshot_saved_another_way_is_the_same(text, resave):
    assert content(parse(resave(text)).api) == content(parse(text).api)


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda text: "", id="empty"),
        pytest.param(lambda text: text[:-30], id="cut short"),
        pytest.param(lambda text: text.replace("retries=3", "retries=4"), id="edited"),
        pytest.param(lambda text: text.replace("pkg.close function()\n", ""), id="line lost"),
        pytest.param(lambda text: text + "<<<<<<< HEAD\n", id="merge conflict"),
        pytest.param(lambda text: text.partition("\n\n")[2], id="no header"),
        pytest.param(lambda text: text.replace("revision: ", "revision: x"), id="bad number"),
        pytest.param(lambda text: text.replace("package: pkg", "package: other"), id="other package"),
    ],
)
def test_a_damaged_snapshot_is_refused(text, damage):
    assert "damaged" in refusal(damage(text)).message


def test_a_newer_format_asks_for_an_upgrade(text):
    assert "upgrade" in refusal(text.replace(f"format: {FORMAT}", f"format: {FORMAT + 1}")).fix


def test_a_difference_holds_only_what_changed_and_reads_back_whole(read, text):
    new, base = read(NEW), parse(text)
    difference = format_snapshot(new, "", base=("1.0", base))
    assert [line.split()[0] for line in body(difference)] == ["pkg.Client", "pkg.close", "pkg.shut"]
    snapshot = parse(difference, base)
    assert snapshot.base == "1.0" and content(snapshot.api) == content(new)


def test_a_difference_may_be_empty_and_may_be_the_base_of_another(read, text):
    old, new, first = read(OLD), read(NEW), parse(text)
    unchanged = format_snapshot(old, "", base=("1.0", first))
    second = parse(unchanged, first)
    third = parse(format_snapshot(new, "", base=("1.1", second)), second)
    assert body(unchanged) == [] and content(third.api) == content(new)


def test_a_wrong_base_is_an_error_and_never_another_api(read, text):
    difference = format_snapshot(read(NEW), "", base=("1.0", parse(text)))
    wrong = parse(format_snapshot(read(OLD + "EXTRA = 1"), ""))
    assert "1.0" in refusal(difference, wrong).message


def test_two_snapshots_of_one_old_revision_stay_comparable(read):
    old, new = read(OLD), read(NEW)
    stored = [read_back(replace(api, revision=0)) for api in (old, new)]
    assert is_comparable(*stored) and changes(*stored) == changes(old, new) != []


@pytest.mark.parametrize("revision", [REVISION - 1, REVISION + 1])
def test_readings_of_two_revisions_are_not_comparable(read, revision):
    assert not is_comparable(read_back(replace(read(OLD), revision=revision)), read(OLD))


@pytest.mark.parametrize(
    ("before", "after"),
    [("sha256:", "exclude: pkg.close\nsha256:"), ("revision: ", "revision: 1"), ("format: 2", "format: 1")],
)
def test_the_checksum_covers_the_header(text, before, after):
    assert before in text and "checksum" in refusal(text.replace(before, after)).message
