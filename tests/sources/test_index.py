import datetime
import gzip
import random

import pytest
from packaging.version import Version

from signote._internal.errors import SignoteError
from signote._internal.sources.download import coalesce
from signote._internal.sources.locate import open_source
from signote._internal.sources.published import open_index
from tests.support.archives import sdist, wheel
from tests.support.index import Index

PACKAGE = {"pkg/__init__.py": "def send(): ...\n"}


def read(spec="pkg==1.0", path="pkg/__init__.py"):
    return open_source(spec).tree.read(path).decode()


def refusal(spec="pkg==1.0"):
    with pytest.raises(SignoteError) as caught:
        open_source(spec)
    return str(caught.value)


def heavy_package():
    noise = random.Random(0)
    files = dict(PACKAGE)
    for number in range(200):
        files[f"pkg/part{number}.py"] = f"KEY = {noise.randbytes(200).hex()!r}\n"
        files[f"pkg/part{number}.h"] = noise.randbytes(100)
        if number % 20 == 0:
            files[f"pkg/_fast{number}.so"] = noise.randbytes(300_000)
    return files


def test_only_the_python_files_of_a_wheel_are_fetched_and_in_few_requests(index):
    files = heavy_package()
    index.publish("pkg", "1.0", files)
    tree = open_source("pkg==1.0").tree
    assert all(tree.read(path).decode() == text for path, text in files.items() if path.endswith(".py"))
    assert "_fast0.so" in tree.list("pkg")
    assert index.bytes_sent < len(*index.files.values()) / 10
    assert len(index.requests) < 20


@pytest.mark.parametrize("has_json", [True, False])
def test_a_server_without_ranges_gets_a_plain_download(index, has_json):
    index.has_ranges, index.has_json = False, has_json
    index.publish("pkg", "1.0", PACKAGE)
    assert read() == PACKAGE["pkg/__init__.py"]


@pytest.mark.parametrize("has_ranges", [True, False])
def test_a_download_with_another_hash_is_refused_and_not_kept(index, has_ranges, empty_cache):
    index.has_ranges = has_ranges
    index.publish("pkg", "1.0", PACKAGE, hashes={"sha256": "0" * 64})
    assert "sha256" in refusal()
    assert not list(empty_cache.iterdir())


def test_a_second_run_downloads_nothing(index):
    index.publish("pkg", "1.0", PACKAGE)
    read()
    index.requests.clear()
    assert read("PKG == 1.0.0") == PACKAGE["pkg/__init__.py"]
    assert [path for path, _ in index.requests] == ["/simple/pkg/"]


def test_a_second_run_needs_no_network(index):
    index.publish("pkg", "1.0", PACKAGE)
    read()
    index.close()
    assert read() == PACKAGE["pkg/__init__.py"]


@pytest.mark.parametrize("listed", [{}, {"hashes": {}}], ids=["with a hash", "without"])
def test_a_version_that_was_uploaded_again_is_read_again(index, listed):
    for code in ("def one(): ...\n", "def two(): ...\n"):
        index.listed.clear()
        index.publish("pkg", "1.0", {"pkg/__init__.py": code}, **listed)
        assert read() == code


def test_what_one_index_served_is_not_taken_for_another_s(index, monkeypatch):
    index.publish("pkg", "1.0", PACKAGE)
    read()
    monkeypatch.setenv("PIP_INDEX_URL", f"{index.address}/other")
    assert "no distribution" in refusal()


PREFERRED = [
    "pkg-1.0-py2.py3-none-any.whl",
    "pkg-1.0-cp39-cp39-manylinux_2_17_x86_64.manylinux2014_x86_64.whl",
    "pkg-1.0-cp312-cp312-manylinux_2_17_x86_64.whl",
    "pkg-1.0-pp39-pypy39_pp73-manylinux_2_17_x86_64.whl",
    "pkg-1.0-cp39-cp39-musllinux_1_1_x86_64.whl",
    "pkg-1.0-cp39-cp39-manylinux_2_17_aarch64.whl",
    "pkg-1.0-cp39-cp39-macosx_11_0_arm64.whl",
    "pkg-1.0-cp39-cp39-win_amd64.whl",
    "pkg-1.0.tar.gz",
    "pkg-1.0-py2-none-any.whl",
]


def test_files_are_preferred_pure_first_then_for_linux_whatever_the_machine(index):
    for filename in [*sorted(PREFERRED), "pkg-1.0-py3.9.egg", "pkg-1.0.win32.exe"]:
        index.add(filename, b"")
    assert [file.filename for file in open_index("pkg").upload(Version("1.0")).files] == PREFERRED


def test_an_sdist_is_read_where_there_is_no_wheel_and_is_never_built(index, tmp_path):
    mark = tmp_path / "built"
    index.add("pkg-1.0.tar.gz", sdist({"setup.py": f"open({str(mark)!r}, 'w')", "src/pkg/__init__.py": "x = 1"}))
    source = open_source("pkg==1.0")
    assert (source.root, source.package, source.is_built) == ("src", "pkg", False)
    assert not mark.exists()


def test_versions_are_listed_in_order_with_their_first_upload_and_yanking(index):
    index.publish("pkg", "1.10", PACKAGE, date="2024-03-01", yanked="It crashes.")
    index.publish("pkg", "1.9", PACKAGE, date="2024-02-02")
    index.add("pkg-1.9.tar.gz", b"", date="2024-02-01")
    index.add("pkg-latest.tar.gz", b"")
    assert [(str(version), found.date, found.yanked) for version, found in open_index("pkg").uploads.items()] == [
        ("1.9", datetime.date(2024, 2, 1), None),
        ("1.10", datetime.date(2024, 3, 1), "It crashes."),
    ]


def test_what_does_not_exist_is_named_with_the_nearest_versions(index):
    index.publish("pkg", "1.0", PACKAGE)
    index.publish("pkg", "1.2", PACKAGE)
    assert "no version 1.1 of `pkg`" in refusal("pkg==1.1")
    assert "1.0, 1.2" in refusal("pkg==1.1")
    assert "no distribution `other`" in refusal("other==1.0")
    assert "`latest` is not a version" in refusal("pkg==latest")


@pytest.mark.parametrize("faults", [[503, 429], [None, "cut", 502], ["cut"], [None, 501]])
def test_passing_faults_are_retried(index, faults):
    index.publish("pkg", "1.0", PACKAGE)
    index.faults = faults
    assert read() == PACKAGE["pkg/__init__.py"]


@pytest.mark.parametrize(("fault", "reason"), [(503, "HTTP 503"), ("cut", "stopped answering")])
def test_a_server_that_keeps_failing_is_given_up_on(index, fault, reason):
    index.publish("pkg", "1.0", PACKAGE)
    index.faults = [fault] * 10
    assert reason in refusal()
    assert len(index.requests) == 3


def test_a_server_that_never_answers_times_out(index, monkeypatch):
    monkeypatch.setattr("signote._internal.sources.connection.TIMEOUT_SECONDS", (1, 0.05))
    index.faults = ["stall"] * 10
    assert "stopped answering" in refusal()
    assert len(index.requests) == 3


@pytest.mark.parametrize("variable", ["PIP_INDEX_URL", "UV_INDEX_URL"])
def test_credentials_go_to_the_index_and_not_to_another_server(index, monkeypatch, variable):
    storage = Index()
    storage.publish("pkg", "1.1", PACKAGE)
    index.publish("pkg", "1.0", PACKAGE)
    index.listed += storage.listed
    index.credentials = "someone:s3cr/t"
    monkeypatch.delenv("PIP_INDEX_URL")
    monkeypatch.setenv(variable, index.url.replace("//", "//someone:s3cr%2Ft@"))
    assert read("pkg==1.0") == read("pkg==1.1")
    storage.close()
    assert {authorization for _, authorization in storage.requests} == {None}


@pytest.mark.parametrize("trouble", ["denied", "closed", "unknown", "malformed"])
def test_no_message_shows_credentials(index, monkeypatch, trouble):
    password = "s3cret/s3cret" if trouble == "malformed" else "s3cret"
    monkeypatch.setenv("PIP_INDEX_URL", index.url.replace("//", f"//s3cret-user:{password}@") + "/s3cret-token")
    index.credentials = "someone:else" if trouble == "denied" else None
    if trouble == "closed":
        index.close()
    assert "s3cret" not in refusal()


def test_a_damaged_wheel_on_the_index_is_refused_and_not_kept(index, empty_cache):
    index.add("pkg-1.0-py3-none-any.whl", wheel(heavy_package())[:-50_000])
    assert "damaged" in refusal()
    assert not list(empty_cache.iterdir())


def test_the_smallest_gaps_are_bridged_first():
    assert coalesce([(0, 10), (40, 50), (55, 60), (60, 70), (80, 90)], spare=20) == [(0, 10), (40, 90)]


@pytest.mark.parametrize(("asked", "pauses"), [("7", [7]), ("soon", []), ("Wed, 21 Oct 2015 07:28:00 GMT", [])])
def test_the_pause_that_a_server_asks_for_is_kept(index, monkeypatch, asked, pauses):
    monkeypatch.setattr("urllib3.util.retry.time.sleep", (slept := []).append)
    index.publish("pkg", "1.0", PACKAGE)
    index.faults = [(429, {"Retry-After": asked})]
    assert (read(), slept) == (PACKAGE["pkg/__init__.py"], pauses)


def test_a_long_pause_is_told_and_not_waited_for(index):
    index.faults = [(503, {"Retry-After": "3600"})]
    assert ("a pause of 3600 seconds" in refusal(), len(index.requests)) == (True, 1)


@pytest.mark.parametrize("is_packed_again", [False, True])
def test_an_sdist_that_is_served_as_gzip_encoded_has_its_listed_hash(index, is_packed_again):
    index.add("pkg-1.0.tar.gz", data := sdist(PACKAGE))
    index.files["pkg-1.0.tar.gz"] = gzip.compress(data) if is_packed_again else data
    index.file_headers = {"Content-Encoding": "gzip"}
    assert read() == PACKAGE["pkg/__init__.py"]
