"""This repository's own site, with the TensorFlow example, in a real browser."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, unquote, urljoin, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.command import run_signote

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[3]
FEATURE_CONFIG = "tf.tpu.experimental.embedding.FeatureConfig"
EXAMPLES = [
    ("2.8.0", FEATURE_CONFIG, "output_shape"),
    ("2.12.0", "tf.data.Dataset.random", "rerandomize_each_iteration"),
]
KINDS_OF_PAGE = {
    "": ".sn-chart",
    "2.12.0/": ".sn-entry",
    "2.13.0/": ".sn-card",
    "upgrade/?from=2.11.0&to=2.12.0": ".sn-steps li",
    "symbols/?name=tf.data.Dataset.random": ".sn-events",
    "deprecations/": ".sn-table",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published") / "signote"
    result = run_signote("build", "--site-dir", folder, cwd=ROOT)
    assert result.code == 0, result.out + result.err
    return folder


@pytest.fixture(scope="module")
def site(folder, publish):
    return f"{publish(folder)}changelog/tensorflow/"


def card(page, symbol):
    return page.locator(".sn-card").filter(has=page.get_by_role("link", name=symbol, exact=True)).first


def test_the_site_is_under_25_mb(folder):
    assert sum(file.stat().st_size for file in folder.rglob("*")) < 25_000_000


@pytest.mark.parametrize(("version", "symbol", "parameter"), EXAMPLES)
def test_a_release_reads_without_javascript(site, visit, version, symbol, parameter):
    page = visit(f"{site}{version}/", java_script_enabled=False)
    shown = card(page, symbol)
    expect(shown.locator(".sn-verdict").first).to_have_text("Verified")
    expect(shown.locator(".sn-warning")).to_contain_text("name moves from position")
    expect(shown.locator(".sn-new mark")).to_contain_text(parameter)
    expect(shown.locator(".sn-old")).not_to_contain_text(parameter)
    expect(page.locator(".sn-notice")).to_contain_text("unofficial")
    expect(page.locator("signote-filters")).to_be_hidden()


def test_the_picker_and_the_arrows_lead_to_other_releases(site, visit):
    page = visit(f"{site}latest/")
    page.get_by_label("Release", exact=True).select_option("2.8.0")
    expect(page).to_have_url(f"{site}2.8.0/")
    page.locator(".sn-pager [rel=next]").press("Enter")
    expect(page.locator("h1")).to_contain_text("TensorFlow 2.9.0")


def test_filters_narrow_the_page_and_are_kept_in_its_address(site, visit):
    page = visit(f"{site}2.12.0/")
    shown, everything = page.locator(".sn-entry:visible"), page.locator(".sn-section [data-type]").count()
    page.get_by_label("Breaking only").press("Space")
    expect(page.locator("article.md-typeset > h2:visible")).to_contain_text(["Breaking Changes"])
    assert 0 < shown.count() == page.locator(".sn-entry[data-breaking]").count() < everything
    page.get_by_label("Area").select_option("tf.data")
    page.get_by_label("Breaking only").uncheck()
    page.get_by_label("Type").select_option("feature")
    page.reload()
    expect(page.locator("signote-filters output")).to_contain_text(f" of {everything}")
    assert {(it.get_attribute("data-type"), it.get_attribute("data-area")) for it in shown.all()} == {
        ("feature", "tf.data")
    }


def test_what_went_out_of_sight_is_on_its_release_and_in_the_upgrade_guide(site, visit):
    page = visit(f"{site}2.13.0/")
    expect(page.locator(".sn-is-hidden")).to_contain_text(["Layout.serialized_string"])
    page = visit(f"{site}upgrade/?from=2.12.0&to=2.14.0")
    expect(page.locator("[data-part=hidden]")).to_contain_text("Layout.serialized_string")
    expect(page.locator("signote-upgrade [role=status]")).to_contain_text("went out of sight")


def test_a_long_signature_unfolds(site, visit):
    figure = visit(f"{site}2.12.0/").locator("figure:has(.sn-unfold):visible").first
    assert figure.locator("code > span:visible").count() < figure.locator("code > span").count()
    figure.locator("summary").press("Enter")
    expect(figure.locator("code > span:visible")).to_have_count(figure.locator("code > span").count())


def test_a_symbol_in_an_entry_leads_to_its_history(site, visit):
    page = visit(f"{site}2.8.0/")
    card(page, FEATURE_CONFIG).locator(".sn-name").click()
    expect(page.locator(".sn-timeline")).to_contain_text("Since 2.7.0 or earlier")
    answer = run_signote("history", FEATURE_CONFIG, "--format", "json", cwd=ROOT).json
    expect(page.locator(".sn-events h3 a")).to_have_text([event["version"] for event in answer["events"]])
    expect(page.locator(".sn-events > li").last).to_contain_text("output_shape")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("tensorflow.math.abs", "another name for tf.abs"),
        ("Layout.unravel", "removed in 2.12.0"),
        ("Layout.serialized_string", "out of sight since 2.13.0"),
        ("nosuch", "No release"),
    ],
)
def test_history_is_found_by_an_alias_or_a_name_that_is_gone(site, visit, typed, told):
    page = visit(f"{site}symbols/")
    page.get_by_label("Symbol", exact=True).fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("signote-symbols")).to_contain_text(told)


def test_search_finds_a_parameter_a_class_and_a_full_name(site, visit):
    page = visit(site)
    page.locator("[data-md-component=search-query]").click()
    for words, version in (("output_shape", "2.8.0"), ("tf.data.Dataset.random", "2.12.0"), ("FeatureConfig", "2.8.0")):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(words)
        marked = words.lower().replace(".", "+")
        expect(
            page.locator(f".md-search-result__link[href*='tensorflow/{version}/?h={marked}#']").first
        ).to_be_visible()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_kind_of_page_fits_the_screen_and_has_no_serious_axe_finding(site, visit, scheme, width):
    page = visit(site, color_scheme=scheme, viewport={"width": width, "height": 800})
    for path, content in KINDS_OF_PAGE.items():
        page.goto(site + path)
        expect(page.locator(content).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        found = Axe().run(page, context="article.md-typeset").response["violations"]
        serious = [(it["id"], it["nodes"][0]["html"]) for it in found if it["impact"] in ("serious", "critical")]
        assert serious == [], path


def test_no_internal_link_is_broken(folder):
    pages = {f"/{file.relative_to(folder).as_posix()}": file.read_text() for file in folder.glob("changelog/**/*.html")}
    for data in folder.glob("changelog/*/data/*.json"):  # What the scripts draw has links as well.
        pages[f"/{data.relative_to(folder).as_posix()}"] = data.read_text().replace('\\"', '"')
    links = {
        urljoin(path, unescape(link))
        for path, text in pages.items()
        for link in set(re.findall('(?:href|src)="([^"]*)"', text))
    }
    names = {
        name
        for index in folder.glob("changelog/*/data/symbols.json")
        for name in json.loads(index.read_text())["names"]
    }

    def is_broken(link):
        path = unquote(link.path) + "index.html" * link.path.endswith("/")
        has_anchor = not link.fragment or path not in pages or f'id="{unquote(link.fragment)}"' in pages[path]
        return not (
            Path(f"{folder}{path}").is_file() and has_anchor and {*parse_qs(link.query).get("name", ())} <= names
        )

    assert len(links) > 500
    assert [link.geturl() for link in map(urlsplit, links) if not link.scheme and is_broken(link)] == []
