import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from signote._internal.sources import cache
from signote._internal.sources.archive import Archive, ArchiveTree, Member
from signote._internal.sources.cache import Cache, cache_size
from tests.support.archives import wheel
from tests.support.files import write_tree


def test_any_text_is_a_key_and_namespaces_are_apart():
    key = "../a b\n\udc80" * 100
    Cache("one").put(key, b"")
    assert (Cache("one").get(key), Cache("two").get(key), Cache("one").get("other")) == (b"", None, None)


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: b"", lambda data: data.replace(b"v", b"w")])
def test_a_damaged_file_is_a_miss(empty_cache, damage):
    Cache("one").put("key", b"value")
    (file,) = empty_cache.glob("*/one/*")
    file.write_bytes(damage(file.read_bytes()))
    assert Cache("one").get("key") is None


def test_a_cache_that_cannot_be_written_is_merely_empty(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("SIGNOTE_CACHE_DIR", str(tmp_path / "file"))
    Cache("one").put("key", b"value")
    assert (Cache("one").get("key"), cache_size()) == (None, 0)


def test_overlapping_writers_never_leave_a_mixture():
    values = [bytes([number]) * 100_000 for number in range(4)]

    def write_and_read(value):
        Cache("one").put("key", value)
        return Cache("one").get("key")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, values * 10)) <= set(values)


def test_the_oldest_files_go_when_the_cache_is_full(empty_cache, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 100_000)
    Cache("old").put("key", bytes(10_000))
    os.utime(*empty_cache.glob("*/old/*"), (0, 0))
    for number in range(30):
        Cache("new").put(str(number), bytes(10_000))
        assert 0 < cache_size() <= 100_000
    assert Cache("old").get("key") is None


def test_clearing_leaves_other_files_in_the_folder(signote, empty_cache):
    (empty_cache / "mine.txt").write_text("")
    Cache("one").put("key", bytes(2 << 20))
    assert "2.0 MiB" in signote("cache").out
    assert signote("cache", "dir").out == f"{empty_cache}\n"
    assert signote("cache", "clear").code == 0
    assert [path.name for path in empty_cache.iterdir()] == ["mine.txt"]


def test_a_wheel_that_lost_a_compiled_module_is_not_taken_for_the_one_before(tmp_path, signote):
    name, code = "pkg-1.0-cp311-abi3-linux_x86_64.whl", {"pkg/__init__.py": ""}
    write_tree(tmp_path, {f"old/{name}": wheel(code | {"pkg/fast.abi3.so": b"x"}), f"new/{name}": wheel(code)})
    assert "pkg.fast: removed" in signote("diff", f"old/{name}", f"new/{name}").out


def test_two_files_with_one_zip_checksum_are_told_apart():
    archives = [Archive("a.whl", {"a.py": Member.of(word)}) for word in (b"plumless", b"buckeroo")]
    assert len({archive.digests() for archive in archives}) == 1
    assert len({archive.identity() for archive in archives}) == 2
    assert len({ArchiveTree(archive).fingerprint("a.py") for archive in archives}) == 2
