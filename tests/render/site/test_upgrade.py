"""The upgrade guide in a browser."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from signote._internal.config.load import load_project
from signote._internal.history.model import load_history
from signote._internal.history.upgrade.guide import compile_guide
from signote._internal.render.upgrade import format_json
from tests.render.site.guide import assert_page_equals_command
from tests.render.site.test_tensorflow import EXAMPLES, ROOT, card
from tests.support.command import run_signote
from tests.support.library import Library, entry

pytestmark = pytest.mark.browser

HOSTILE = "</code><script>alert(1)</script><img src=x onerror=alert(2)>"
VERSIONS = ("0.9", "1.0", "1.0.1", "1.1rc1", "1.1", "2.0", "2.1+local", "unreleased")
SETTINGS = "site_name: Host\ntheme: {name: material, font: false, features: [navigation.instant]}\n"


def code(name="send", parameter="a", limit=1, extra="", label=""):
    return f"LIMIT = {limit}\ndef {name}({parameter}, label={label!r}): ...\n{extra}"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    library, incomplete = Library.create(tmp_path_factory.mktemp("library")), "complete: false"
    fix, brief = entry(type="fix", summary=f"Fixed {HOSTILE}"), "def brief(): ..."
    renamed = entry("parameter-renamed pkg.send parameter=a to=b", migration=f"Say {HOSTILE}", area=HOSTILE)
    library.release("0.9", snapshot=False, settings=incomplete, first=entry())
    library.release("1.0", code(), settings=incomplete)
    library.release("1.0.1", code(limit=2), fix=fix, late=entry(type="fix"))
    library.entries("1.0.1", release=f"date: 2026-06-01\nprevious: 1.0\n{incomplete}")
    library.release(
        "1.1rc1", code(limit=3, extra=brief), previous="1.0", settings=incomplete, came=entry("added pkg.brief")
    )
    library.release(
        "1.1", code(parameter="b", limit=2, extra=brief, label=HOSTILE), settings=incomplete, fix=fix, renamed=renamed
    )
    moved, went = entry("moved pkg.send to=pkg.post", type="breaking"), entry("removed pkg.brief", type="breaking")
    library.release("2.0", code("post", "b", label=HOSTILE), settings=incomplete, moved=moved, went=went)
    library.release("2.1+local", code("post", "c, d"), settings=incomplete)
    library.code(code("post", "c, d", extra=brief))
    library.entries(back=entry("added pkg.brief"))
    return library


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def site(request, library, publish, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published") / "docs"
    url = publish(folder)
    library.write({"mkdocs.yml": f"{SETTINGS}site_url: {url}\n", "docs/index.md": "# Host\n"})
    result = library.signote("build", "--builder", request.param, "--site-dir", folder)
    assert result.code == 0, result.out + result.err
    return f"{url}changelog/"


@pytest.fixture(scope="module")
def example(publish, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published") / "signote"
    result = run_signote("build", "--site-dir", folder, cwd=ROOT)
    assert result.code == 0, result.out + result.err
    return f"{publish(folder)}changelog/tensorflow/"


def test_the_page_and_the_command_agree_on_every_pair(library, site, visit):
    page = visit(f"{site}upgrade/")
    for old, new in combinations(VERSIONS, 2):
        assert_page_equals_command(page, library.signote("upgrade", old, new, "--format", "json").json)


def test_an_upgrade_backwards_is_explained(site, visit):
    expect(visit(f"{site}upgrade/?from=2.0&to=1.0").locator("signote-upgrade")).to_contain_text("later than 2.0")


def test_the_checklist_remembers_its_ticks(site, visit):
    page = visit(f"{site}upgrade/?from=1.0&to=2.0")
    page.locator(".sn-steps input").last.check()
    page.reload()
    expect(page.locator("signote-upgrade output")).to_have_text("1 of 2 done")
    expect(page.locator(".sn-steps input").last).to_be_checked()


def test_the_upgrade_from_2_7_to_2_12_shows_both_parameters_at_an_address_to_share(example, visit):
    page = visit(f"{example}upgrade/")
    answer = run_signote("upgrade", "2.7.0", "2.12.0", "--format", "json", cwd=ROOT).json
    assert_page_equals_command(page, answer, load_project(ROOT, "tensorflow").abbreviate)
    shared = visit(page.url)
    for _, symbol, parameter in EXAMPLES:
        expect(card(shared, symbol).locator(".sn-new")).to_contain_text(parameter)
        expect(shared.locator(".sn-steps > li").filter(has_text=parameter).first).to_contain_text("Migration")


def test_the_upgrade_page_agrees_with_the_command_on_near_and_far_pairs(example, visit):
    project, page = load_project(ROOT, "tensorflow"), visit(f"{example}upgrade/")
    guide = compile_guide(load_history(project))
    for old, new in ((0, 15), (0, 1), (1, 5), (4, 9), (8, 15), (14, 15)):
        assert_page_equals_command(page, json.loads(format_json(guide.between(old, new))), project.abbreviate)
