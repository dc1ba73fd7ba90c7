"""The scripts, on a small history full of special cases, as both builders publish it."""

import pytest
from playwright.sync_api import expect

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


def test_text_stays_text_in_what_the_scripts_draw(site, visit):
    page = visit(f"{site}upgrade/?from=1.0&to=2.0")
    for selector in (".sn-migration", ".sn-new mark", "[data-part=notes] li"):
        expect(page.locator(selector).filter(has_text=HOSTILE).first).to_be_attached()
    expect(visit(f"{site}symbols/?name=pkg.send").locator(".sn-timeline")).to_contain_text(HOSTILE)
    expect(visit(f"{site}upgrade/?from={HOSTILE}").locator("signote-upgrade")).to_contain_text(f"no release {HOSTILE}")


def test_a_match_leads_to_its_history_and_back_under_instant_navigation(site, visit):
    page = visit(f"{site}symbols/?name=pkg.LIMIT")
    page.wait_for_load_state("networkidle")
    page.get_by_role("searchbox", name="Symbol").fill("brie")
    page.get_by_role("link", name="pkg.brief").first.click()
    expect(page.locator(".sn-timeline h2")).to_have_text("pkg.brief")
    page.go_back()
    expect(page.locator(".sn-timeline h2")).to_have_text("pkg.LIMIT")


def test_the_scripts_come_alive_under_instant_navigation(site, visit):
    page = visit(site)
    page.wait_for_load_state("networkidle")
    for _ in range(2):
        page.locator(".sn-tabs").get_by_text("Upgrade").click()
        expect(page.locator(".sn-steps")).to_contain_text("pkg.post")
        page.locator(".sn-steps .sn-name").first.click()
        expect(page.locator(".sn-timeline h2")).to_have_text("pkg.post")
        page.locator(".sn-events h3 a").first.click()
        expect(page.get_by_label("Release", exact=True).locator("option")).to_have_count(len(VERSIONS))
    page.get_by_label("Release", exact=True).select_option("1.1")
    expect(page.locator("h1")).to_contain_text("pkg 1.1")
