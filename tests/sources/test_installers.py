"""The indexes that pip and uv are set up with. Every file is the test's own, and every server is on loopback."""

import base64
import shutil
import ssl
import subprocess
import sys

import pytest
from pypi_simple import PyPISimple

from signote._internal.sources.installers.order import index_addresses
from tests.support.archives import wheel
from tests.support.files import write_tree
from tests.support.index import Index

PACKAGE = {"pkg/__init__.py": "def send(): ...\n"}
LOGIN = "Basic " + base64.b64encode(b"me:s3cret").decode()
UV_INDEX = '[[tool.uv.index]]\nname = "our-own"\nurl = "URL"\n'
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the files are where they are on Linux")


@pytest.fixture
def public(monkeypatch):
    """Stands in for the public index, and has the name too."""
    server = Index()
    server.publish("pkg", "1.0", {"pkg/__init__.py": "def impostor(): ...\n"})
    server.address = server.address.replace("127.0.0.1", "localhost")
    server.url = f"{server.address}/simple"
    monkeypatch.setattr("signote._internal.sources.index.PYPI_SIMPLE_ENDPOINT", server.url)
    monkeypatch.setattr(PyPISimple.__init__, "__defaults__", (server.url, *PyPISimple.__init__.__defaults__[1:]))
    yield server
    server.close()


@pytest.fixture
def ask(repo, index, public, tmp_path, monkeypatch):
    """Reads pkg==1.0 with these files and variables, in which URL stands for the private index."""
    index.publish("pkg", "1.0", PACKAGE)
    for name in ("PIP_INDEX_URL", "PIP_CONFIG_FILE", "UV_NO_CONFIG", "VIRTUAL_ENV", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name, place in {"HOME": "home", "XDG_CONFIG_DIRS": "xdg", "NETRC": "netrc"}.items():
        monkeypatch.setenv(name, str(tmp_path / place))
    monkeypatch.setattr("signote._internal.sources.installers.settings.SYSTEM_FOLDER", tmp_path / "etc")
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "prefix"))
    write_tree(tmp_path, {"pyproject.toml": "[tool.uv]\n"})

    def ask(files, **variables):
        def filled(text):
            return text.replace("URL", index.url).replace("PUBLIC", public.url).replace("TMP", str(tmp_path))

        write_tree(tmp_path, {name: filled(text) for name, text in files.items()})
        for name, value in variables.items():
            monkeypatch.setenv(name, filled(value))
        return repo.signote("api", "pkg==1.0")

    return ask


@pytest.mark.parametrize(
    ("files", "variables"),
    [
        ({}, {"UV_DEFAULT_INDEX": "URL", "UV_INDEX_URL": "PUBLIC"}),
        ({}, {"UV_DEFAULT_INDEX": "ours=URL"}),
        ({}, {"UV_INDEX": "ours=URL"}),
        ({}, {"PIP_INDEX_URL": "PUBLIC", "PIP_EXTRA_INDEX_URL": "URL"}),
        ({}, {"PIP_INDEX_URL": "URL", "PIP_EXTRA_INDEX_URL": "PUBLIC"}),
        ({"etc/pip.conf": "[global]\nindex-url = URL"}, {}),
        ({"xdg/pip/pip.conf": "[global]\nindex_url: URL"}, {}),
        ({"home/.pip/pip.conf": "[global]\nextra-index-url =\n  URL/none\n  URL"}, {}),
        ({"home/.config/pip/pip.conf": "[global]\nindex-url = URL", "etc/pip.conf": "[global]\nindex-url = x"}, {}),
        ({"etc/pip.conf": "[install]\nindex-url = URL", "prefix/pip.conf": "[global]\nindex-url = x"}, {}),
        ({"venv/pip.conf": "[global]\nindex-url = URL"}, {"VIRTUAL_ENV": "TMP/venv"}),
        ({"a.conf": "[global]\nindex-url = URL"}, {"PIP_CONFIG_FILE": "TMP/a.conf"}),
        ({"a.toml": 'index-url = "URL"', "repo/uv.toml": 'index-url = "x"'}, {"UV_CONFIG_FILE": "TMP/a.toml"}),
        ({"etc/uv/uv.toml": '[pip]\nindex-url = "URL"'}, {}),
        ({"home/.config/uv/uv.toml": '[[index]]\nurl = "URL"\ndefault = true'}, {}),
        ({"repo/uv.toml": 'index-url = "URL"', "home/.config/uv/uv.toml": 'index-url = "x"'}, {}),
        ({"repo/uv.toml": 'index-url = "x"'}, {"UV_DEFAULT_INDEX": "URL"}),
        ({"repo/uv.toml": '[[index]]\nurl = "x"'}, {"PIP_INDEX_URL": "URL"}),
        ({"repo/pyproject.toml": UV_INDEX}, {}),
        ({"repo/pyproject.toml": UV_INDEX + 'explicit = true\n[tool.uv.sources]\nPKG = {index = "our-own"}'}, {}),
        ({"repo/pyproject.toml": "[tool.uv]", "pyproject.toml": UV_INDEX + "[tool.uv.workspace]"}, {}),
    ],
)
def test_a_private_name_is_not_looked_up_on_the_public_index(ask, public, files, variables):
    result = ask(files, **variables)
    assert ("send" in result.out, public.requests) == (True, []), result.err


@pytest.mark.parametrize(
    ("files", "variables"),
    [
        ({}, {}),
        ({"repo/pyproject.toml": UV_INDEX + "explicit = true"}, {}),
        ({"repo/pyproject.toml": UV_INDEX}, {"UV_NO_CONFIG": "1"}),
        ({"etc/pip.conf": "[global]\nindex-url = URL"}, {"PIP_CONFIG_FILE": "/dev/null"}),
    ],
)
def test_an_index_that_the_installer_would_not_ask_is_not_asked(ask, index, files, variables):
    assert ("impostor" in ask(files, **variables).out, index.requests) == (True, [])


@pytest.mark.parametrize(
    ("setting", "faults", "is_public_asked"),
    [("default = true", [404], False), ("", [503] * 3, False), ("", [404], True)],
)
def test_the_public_index_is_asked_only_for_a_name_that_an_extra_one_does_not_have(
    ask, index, public, setting, faults, is_public_asked
):
    index.faults = faults
    result = ask({"repo/pyproject.toml": UV_INDEX + setting})
    assert (result.code, bool(public.requests)) == (0 if is_public_asked else 2, is_public_asked)


@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        ("etc/pip.conf", "index-url = http://me:s3cret@localhost", "pip.conf:1: "),
        ("etc/pip.conf", "[global]\ns3cret", "pip.conf:2: "),
        ("etc/pip.conf", "[global]\nindex-url = file:///s3cret", "not an http(s) address"),
        ("etc/pip.conf", "[global]\nno-index = yes", "forbids"),
        ("repo/uv.toml", "\nindex-url = http://me:s3cret@localhost", "uv.toml:2: "),
        ("repo/uv.toml", '\nindex = "s3cret"', "uv.toml:2: "),
        ("repo/pyproject.toml", '[tool.uv.sources]\npkg = {index = "ours"}', "not defined"),
    ],
)
def test_a_setting_that_cannot_be_followed_is_exit_2(ask, public, file, text, told):
    result = ask({file: text})
    assert (result.code, told in result.err, "s3cret" in result.err, public.requests) == (2, True, False, [])


NETRC = {"netrc": "default login me password s3cret\n"}
UV_LOGIN = {"UV_INDEX_OUR_OWN_USERNAME": "me", "UV_INDEX_OUR_OWN_PASSWORD": "s3cret"}


@pytest.mark.parametrize(
    ("files", "variables"),
    [
        ({"repo/pyproject.toml": UV_INDEX}, {}),
        ({"repo/uv.toml": 'index-url = "URL"'}, {"UV_CONFIG_FILE": "uv.toml"}),
        ({"repo/ci/pip.conf": "[global]\nindex-url = URL"}, {"PIP_CONFIG_FILE": "ci/pip.conf"}),
        ({"repo/.venv/pip.conf": "[global]\nindex-url = URL"}, {"VIRTUAL_ENV": "TMP/repo/.venv"}),
    ],
)
def test_an_address_that_only_the_checkout_names_gets_no_credentials(ask, index, files, variables):
    index.faults = [(302, {"Location": f"{index.url}/pkg/"})]
    assert ask(NETRC | files, **UV_LOGIN, **variables).code == 0
    assert {login for _, login in index.requests} == {None}


@pytest.mark.parametrize(
    ("files", "variables"),
    [
        ({}, {"UV_INDEX": "our-own=URL", **UV_LOGIN}),
        (NETRC, {"PIP_INDEX_URL": "URL"}),
        (NETRC | {"home/.pip/pip.conf": "[global]\nindex-url = URL/"}, {}),
    ],
)
def test_an_address_that_the_user_names_too_gets_them(ask, index, files, variables):
    index.credentials = "me:s3cret"
    assert "UV_INDEX as `NAME=ADDRESS`" in ask({"repo/pyproject.toml": UV_INDEX}).err
    assert ask(files, **variables).code == 0
    assert index.requests[-1][1] == LOGIN


def test_what_a_checkouts_index_served_is_not_kept_for_the_public_one(ask, repo):
    assert "send" in ask({"repo/uv.toml": '[[index]]\nurl = "URL"'}).out
    assert "impostor" in ask({"repo/uv.toml": ""}).out
    assert [address.url for address in index_addresses("pkg", repo.root)] == [None]


@pytest.mark.parametrize(
    "files",
    [
        {"etc/pip.conf": "[global]\nextra-index-url = file:///wheels/simple /more/simple"},
        {"repo/uv.toml": '[[index]]\nurl = "./wheels"'},
    ],
)
def test_an_extra_index_that_is_a_local_folder_is_passed_over(ask, public, files):
    assert ask(files).code == 0 and public.requests


@pytest.mark.parametrize(
    ("files", "variables", "is_public_asked"),
    [
        ({}, {"PIP_EXTRA_INDEX_URL": "URL"}, True),
        ({"repo/pyproject.toml": f"{UV_INDEX}ignore-error-codes = [403]"}, {}, True),
        ({"repo/pyproject.toml": UV_INDEX}, {}, False),
        ({}, {"PIP_INDEX_URL": "URL", "PIP_EXTRA_INDEX_URL": "PUBLIC"}, False),
    ],
)
def test_a_403_leads_on_only_where_the_installer_goes_on(ask, index, public, files, variables, is_public_asked):
    index.faults = [403]
    assert (ask(files, **variables).code, bool(public.requests)) == (0 if is_public_asked else 2, is_public_asked)


@pytest.mark.parametrize(
    ("files", "variables", "code"),
    [
        ({}, {"PIP_EXTRA_INDEX_URL": "URL"}, 0),
        ({"repo/pyproject.toml": f'[tool.uv]\nindex-strategy = "unsafe-best-match"\n{UV_INDEX}'}, {}, 0),
        ({"repo/pyproject.toml": UV_INDEX}, {"UV_INDEX_STRATEGY": "unsafe-first-match"}, 0),
        ({"repo/pyproject.toml": UV_INDEX}, {}, 2),
    ],
)
def test_a_version_comes_from_a_later_index_only_where_the_installer_would_take_it(ask, index, files, variables, code):
    index.listed.clear()
    index.publish("pkg", "0.9", PACKAGE)
    assert ask(files, **variables).code == code


def test_a_uv_toml_overrules_the_indexes_beside_it_but_not_the_sources(ask, index):
    files = {"repo/uv.toml": "", "repo/pyproject.toml": UV_INDEX}
    assert "impostor" in ask(files).out and not index.requests
    files["repo/pyproject.toml"] += '[tool.uv.sources]\npkg = { index = "our-own" }'
    assert "send" in ask(files).out


def test_uv_index_may_name_an_index_that_a_file_defines(ask):
    assert "send" in ask({"repo/pyproject.toml": f"{UV_INDEX}explicit = true"}, UV_INDEX="our-own").out


@pytest.mark.parametrize(
    "filenames",
    [
        ["pkg-1.0+cpu"],
        ["pkg-1.0", "pkg-1.0+cpu"],
        ["pkg-1.0-10", "pkg-1.0-9", "pkg-1.0"],
        ["pkg-1.0", "other-1.0-2"],
    ],
)
def test_the_file_is_the_one_that_an_installer_takes(ask, index, filenames):
    index.listed.clear()
    for name in filenames:
        index.add(f"{name}-py3-none-any.whl", wheel(PACKAGE if name == filenames[0] else {"pkg/__init__.py": ""}))
    index.lists_everything = True
    assert "send" in ask({}, PIP_INDEX_URL="URL").out


@pytest.mark.skipif(not shutil.which("openssl"), reason="it makes the certificate")
@pytest.mark.parametrize(
    ("files", "variables", "code"),
    [
        ({}, {}, 2),
        ({}, {"SSL_CERT_FILE": "TMP/cert.pem"}, 0),
        ({"etc/pip.conf": "[global]\ncert = TMP/cert.pem"}, {}, 0),
        ({"etc/pip.conf": "[global]\ntrusted-host = 127.0.0.1"}, {}, 0),
        ({"etc/pip.conf": "[global]\ntrusted-host = 127.0.0.1:1"}, {}, 2),
        ({}, {"UV_INSECURE_HOST": "https://127.0.0.1"}, 0),
        ({"repo/uv.toml": 'allow-insecure-host = ["127.0.0.1"]'}, {}, 2),
    ],
)
def test_a_companys_certificate_is_trusted_as_the_user_has_set(
    ask, index, tmp_path, monkeypatch, files, variables, code
):
    options = "-subj /CN=index -keyout key.pem -out cert.pem -addext subjectAltName=IP:127.0.0.1"
    command = f"openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 {options}"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    index.get_request = lambda: (tls.wrap_socket(index.socket.accept()[0], server_side=True), ("127.0.0.1", 0))
    index.url = index.url.replace("http:", "https:")
    index.listed[0]["url"] = index.listed[0]["url"].replace("http:", "https:")
    for name in (
        "PIP_CERT",
        "PIP_TRUSTED_HOST",
        "REQUESTS_CA_BUNDLE",
        "CURL_CA_BUNDLE",
        "SSL_CERT_FILE",
        "SSL_CERT_DIR",
    ):
        monkeypatch.delenv(name, raising=False)
    result = ask(files, PIP_INDEX_URL="URL", **variables)
    assert (result.code, "certificate is not trusted" in result.err) == (code, code == 2)
