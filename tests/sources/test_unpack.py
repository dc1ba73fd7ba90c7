import io
import random
from contextlib import suppress

import pytest

from signote._internal.errors import SignoteError
from signote._internal.sources import limits
from signote._internal.sources.archive import ArchiveTree
from signote._internal.sources.unpack import open_archive, unpack
from tests.support.archives import sdist, wheel

FILES = {"pkg/__init__.py": "def send(data): ...\n" * 20, "pkg/core.py": "x = 1\n", "pkg/data.txt": "words"}
kinds = pytest.mark.parametrize(("name", "pack"), [("pkg-1.0-py3-none-any.whl", wheel), ("pkg-1.0.tar.gz", sdist)])


def tree_of(name, data):
    return ArchiveTree(unpack(name, io.BytesIO(data)))


@kinds
def test_python_files_are_read_and_compiled_ones_listed(name, pack):
    tree = tree_of(name, pack({**FILES, "pkg/_fast.abi3.so": "binary"}))
    assert list(tree.list("pkg")) == ["__init__.py", "_fast.abi3.so", "core.py"]
    assert tree.read("pkg/core.py") == b"x = 1\n"


def test_equal_files_have_one_fingerprint_in_all_archives():
    one, two = tree_of("a.whl", wheel(FILES)), tree_of("b.tar.gz", sdist({**FILES, "pkg/core.py": "x = 2\n"}))
    assert one.fingerprint("pkg/__init__.py") == two.fingerprint("pkg/__init__.py")
    assert one.fingerprint("pkg/core.py") != two.fingerprint("pkg/core.py")


@kinds
@pytest.mark.parametrize("path", ["../../out.py", "pkg/../../out.txt", "..\\..\\out.py"])
def test_a_path_that_leads_outside_refuses_the_archive(name, pack, path):
    with pytest.raises(SignoteError, match="leads outside"):
        tree_of(name, pack({**FILES, path: ""}))


def test_links_inside_an_sdist_are_followed():
    tree = tree_of("a.tar.gz", sdist(FILES, {"pkg/same.py": "core.py", "src/pkg": "../pkg", "README": "/etc/motd"}))
    assert tree.read("pkg/same.py") == tree.read("src/pkg/core.py") == b"x = 1\n"


@pytest.mark.parametrize("target", ["/somewhere/else.py", "../../../else.py"])
def test_a_module_that_is_a_link_to_the_outside_refuses_the_archive(target):
    with pytest.raises(SignoteError, match="link that leads outside"):
        tree_of("a.tar.gz", sdist(FILES, {"pkg/out.py": target}))


@kinds
@pytest.mark.parametrize("limit", ["MAX_ARCHIVE_FILES", "MAX_ARCHIVE_BYTES", "MAX_SOURCE_BYTES"])
def test_an_archive_past_a_limit_is_refused(name, pack, limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(SignoteError, match="the limit"):
        tree_of(name, pack(FILES))


def test_a_module_past_the_limit_matters_only_when_it_is_read():
    tree = tree_of("a.whl", wheel({**FILES, "pkg/huge.py": bytes(limits.MAX_FILE_BYTES + 1)}))
    assert tree.read("pkg/core.py")
    with pytest.raises(SignoteError, match="32 MiB"):
        tree.read("pkg/huge.py")


@kinds
def test_a_damaged_archive_is_refused_or_gives_the_true_content(name, pack):
    whole, noise = pack(FILES), random.Random(0)
    for length in range(0, len(whole) - 1, 7):
        with pytest.raises(SignoteError, match="damaged"):
            tree_of(name, whole[:length])
    for position in range(len(whole)):
        damaged = bytearray(whole)
        damaged[position] ^= noise.randrange(1, 256)
        with suppress(SignoteError):
            tree = tree_of(name, damaged)
            assert {
                path: tree.read(path).decode() for path in ("pkg/__init__.py", "pkg/core.py")
            }.items() <= FILES.items()


def test_a_large_archive_that_is_built_again_is_read_again(tmp_path):
    path, padding = tmp_path / "a.whl", random.Random(0).randbytes(2 * limits.MIB)
    for text in ("x = 1", "x = 10"):
        path.write_bytes(wheel({"pkg.py": text, "pkg.so": padding}))
        assert ArchiveTree(open_archive(path)).read("pkg.py").decode() == text


def test_metadata_can_be_read_and_leaves_the_digest_of_the_code_as_it_is():
    described = unpack("a.whl", io.BytesIO(wheel({**FILES, "pkg-1.0.dist-info/METADATA": "Name: pkg\n"})))
    bare = unpack("a.whl", io.BytesIO(wheel(FILES)))
    assert ArchiveTree(described).read("pkg-1.0.dist-info/METADATA") == b"Name: pkg\n"
    assert (described.digests(), described.identity() == bare.identity()) == (bare.digests(), False)
