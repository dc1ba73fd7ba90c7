import itertools

import pytest

from signote._internal.suggestions import nearest

WORDS = ("read", "write", "parse", "frame", "table", "index", "stream")
NAMES = [
    "send",
    "Client",
    "TimeoutWhileConnectingError",
    *map("_".join, itertools.product(WORDS, repeat=4)),
    *(f"f{n}" for n in range(2000)),
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sned", "send"),
        ("clinet", "Client"),
        ("read_tabel_index_frame", "read_table_index_frame"),
        ("ff1234", "f1234"),
        ("Time", "TimeoutWhileConnectingError"),
        ("qqq", None),
    ],
)
def test_the_name_that_was_meant_is_found_among_thousands(typed, meant):
    assert nearest(typed, NAMES) == meant
