"""Keeps every test away from the network, and from the cache, the settings and the CI of the machine that runs it."""

import functools
import gc
import os
import socket

import pytest

from tests.support.chromium import find_chromium
from tests.support.command import run_signote
from tests.support.index import Index
from tests.support.repository import Repo

FOREIGN_PREFIXES = ("GIT_", "GITHUB_", "GITLAB_", "CI_", "PIP_", "UV_", "PRE_COMMIT")
FOREIGN_NAMES = ("CI", "NO_COLOR", "FORCE_COLOR", "EDITOR", "VISUAL", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
LOOPBACK = (None, "", "localhost", "127.0.0.1", "::1")


def pytest_configure():
    gc.set_threshold(100_000)  # Most tests call the commands without `main`, which also makes collections rare.


def pytest_collection_modifyitems(items):
    """The slowest files start first, so that no worker is left to finish alone."""
    items.sort(key=lambda item: not item.get_closest_marker("browser"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and find_chromium() is None:
        give_up = pytest.fail if os.environ.get("SIGNOTE_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("there is no Chromium: install one, and put it on PATH")


@pytest.fixture(autouse=True, scope="session")
def isolated_session(tmp_path_factory):
    look_up = socket.getaddrinfo

    def look_up_loopback(host, *arguments, **keywords):
        assert host in LOOPBACK, f"a test tried to reach {host}"
        return look_up(host, *arguments, **keywords)

    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(FOREIGN_PREFIXES) or name.upper() in FOREIGN_NAMES:
                patch.delenv(name)
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "someone")
            patch.setenv(f"GIT_{role}_EMAIL", "someone@example.com")
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("SIGNOTE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        # Subprocesses are out of the socket guard's reach, so they get an index address that leads nowhere.
        patch.setenv("PIP_INDEX_URL", "none://")
        patch.setenv("PIP_CONFIG_FILE", os.devnull)
        patch.setenv("UV_NO_CONFIG", "1")
        patch.setenv("NETRC", os.devnull)
        patch.setattr(socket, "getaddrinfo", look_up_loopback)
        yield


@pytest.fixture(autouse=True)
def empty_cache(isolated_session, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("SIGNOTE_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def signote(tmp_path):
    return functools.partial(run_signote, cwd=tmp_path)


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "repo")


@pytest.fixture
def index(monkeypatch):
    server = Index()
    monkeypatch.setenv("PIP_INDEX_URL", server.url)
    monkeypatch.setattr("signote._internal.sources.connection.RETRIES.backoff_factor", 0)
    yield server
    server.close()
