"""The scripts, on a small history full of special cases, as both builders publish it."""

import feedparser
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.render.site.reader import assert_back_and_forward_retrace, look_up
from tests.support.library import Library, entry

pytestmark = pytest.mark.browser

HOSTILE = "</code><script>alert(1)</script><img src=x onerror=alert(2)>"
VERSIONS = ("0.9", "1.0", "1.0.1", "1.1rc1", "1.1", "2.0", "2.0.1", "2.1+local", "unreleased")
one_builder = pytest.mark.parametrize("site", ["mkdocs"], indirect=True)
SETTINGS = "site_name: Host\ntheme: {name: material, font: false, features: [navigation.instant]}\n"
MARKED = """from warnings import deprecated
@deprecated("Use `pkg.post(x)` followed by `other.flush()`. It will be removed in 3.0.")
def mail(): ...
"""


def code(name="send", parameter="a", limit=1, extra="", label=""):
    return f"LIMIT = {limit}\ndef {name}({parameter}, label={label!r}): ...\n{extra}"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    library, incomplete = Library.create(tmp_path_factory.mktemp("library")), "complete: false"
    fix, brief = entry(type="fix", summary=f"Fixed `os.read` {HOSTILE}"), "def brief(): ..."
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
    library.release("2.0.1", settings="yanked: It did not install.")
    library.release("2.1+local", code("post", "c, d", extra=MARKED), settings=incomplete)
    library.code(code("post", "c, d", extra=MARKED + brief))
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


@one_builder
def test_text_stays_text_in_a_search_result(site, visit):
    page = visit(site)
    page.locator("[data-md-component=search-query]").fill("os.read")
    expect(page.locator(".sn-results")).to_contain_text(HOSTILE)


def test_back_and_forward_retrace_look_ups_under_instant_navigation(site, visit):
    page = visit(f"{site}symbols/?name=pkg.LIMIT")
    page.wait_for_load_state("networkidle")
    assert_back_and_forward_retrace(
        page,
        lambda: page.get_by_role("searchbox", name="Symbol").fill("brie"),
        lambda: page.get_by_role("link", name="pkg.brief").first.click(),
        lambda: look_up(page, "pkg.send"),
        lambda: page.locator(".sn-tabs").get_by_text("Symbols").click(),
        lambda: page.locator(".sn-tabs").get_by_text("Deprecations").click(),
    )


def test_back_and_forward_retrace_filters_under_instant_navigation(site, visit):
    page = visit(f"{site}1.1/")
    page.wait_for_load_state("networkidle")
    assert_back_and_forward_retrace(
        page,
        lambda: page.locator(".sn-tally").get_by_text("breaking").click(),
        lambda: page.get_by_label("Type").select_option("fix"),
        lambda: page.locator(".sn-pager [rel=next]").click(),
    )


@one_builder
def test_releases_of_every_kind_say_what_they_are(site, visit):
    page = visit(site)
    expect(page.locator(".sn-hero h2")).to_have_text("2.1+local")
    for path, told in {
        "2.0.1/": "This release was yanked. It did not install.",
        "1.1rc1/": "Pre-release",
        "1.1/": "Includes 1.1rc1",
        "unreleased/": "not in a release yet",
        "0.9/": "The API of this release was not recorded, so nothing was compared",
        "1.0/": "The API of 0.9 was not recorded",
        "symbols/?name=pkg.mail": "Deprecated in 2.1+local, to be removed in 3.0. Use pkg.post, other.flush",
        "symbols/?name=pkg.brief": "unreleased",
        "symbols/?name=pkg.LIMIT": "Available since 1.0 or earlier",
    }.items():
        page.goto(site + path)
        expect(page.locator("article").first).to_contain_text(told)


@one_builder
def test_a_deprecation_shows_the_replacement_and_the_removal_that_its_source_names(site, visit):
    page = visit(f"{site}deprecations/")
    expect(page.locator("article > h2")).to_contain_text(["To be removed in 3.0"])
    page.get_by_role("row").filter(has_text="pkg.mail").get_by_role("link", name="pkg.post").click()
    expect(page.locator(".sn-timeline h2")).to_have_text("pkg.post")


@one_builder
def test_a_feed_reader_finds_the_feed_and_learns_what_breaks_without_a_note(site, visit):
    page = visit(f"{site}1.0/")
    feed = feedparser.parse(page.locator("link[rel~=alternate][type='application/atom+xml']").evaluate("it => it.href"))
    assert (feed.bozo, feed.version, feed.feed.link) == (False, "atom10", site)
    entries = {entry.title: entry for entry in feed.entries}
    assert len(entries) == len(VERSIONS) - 1 and "It did not install." in entries["pkg 2.0.1 (yanked)"].content[0].value
    assert entries["pkg 2.1+local"].summary == "1 breaking change"
    content = BeautifulSoup(entries["pkg 2.1+local"].content[0].value, "html.parser")
    assert "Breaking, without a note" in content.text
    page.goto(content.a["href"])
    expect(page.locator(".sn-is-breaking :target")).to_have_text("pkg.post")


def test_without_a_site_url_the_feeds_links_are_relative_to_it(library, publish, visit, tmp_path):
    assert library.signote("build", "--changelog-only", "--site-dir", tmp_path / "site").code == 0
    url = publish(tmp_path / "site")
    feed = feedparser.parse(f"{url}feed.xml")
    entries = {entry.title: entry for entry in feed.entries}
    assert (feed.bozo, entries["pkg 1.1"].link) == (False, f"{url}1.1/")
    assert "nothing was compared" in entries["pkg 0.9"].content[0].value
    content = BeautifulSoup(entries["pkg 1.0.1"].content[0].value, "html.parser")
    expect(visit(content.find("a", string="pkg.LIMIT")["href"]).locator(":target")).to_have_text("pkg.LIMIT")


def test_search_lands_on_a_change_in_either_builder(site, visit):
    page = visit(f"{site}2.0/?type=fix", can_search=True)
    page.wait_for_load_state("networkidle")
    page.keyboard.press("/")
    page.keyboard.type("pkg.LIMIT")
    expect(page.locator("ol a[href*='#pkg.LIMIT']").first).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".sn-card :target")).to_have_text("pkg.LIMIT")
    expect(page.locator(".sn-card :target")).to_be_in_viewport()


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
