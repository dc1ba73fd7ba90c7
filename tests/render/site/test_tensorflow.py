"""This repository's own site, with the TensorFlow example, in a real browser."""

import json
import re
from html import unescape
from itertools import takewhile
from pathlib import Path
from urllib.parse import parse_qs, unquote, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

import signote
from signote._internal.config.load import load_project
from signote._internal.history.model import load_history
from signote._internal.history.timeline import Timelines
from tests.render.site.guide import assert_agreement, items, picker
from tests.render.site.reader import MID_WORD_BREAKS, assert_back_and_forward_retrace, look_up, serious_axe_findings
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
    "symbols/?name=tf.Operation": ".sn-members",
    "symbols/?typed=embedding": ".sn-matches li",
    "deprecations/": ".sn-table",
    "../": ".sn-hero",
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


@pytest.fixture(scope="module")
def history():
    return load_history(load_project(ROOT, "tensorflow"))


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
    expect(page.locator(".sn-timeline")).to_contain_text("Available since 2.7.0 or earlier")
    answer = run_signote("history", FEATURE_CONFIG, "--format", "json", cwd=ROOT).json
    expect(page.locator(".sn-events h3 a")).to_have_text([event["version"] for event in answer["events"]])
    expect(page.locator(".sn-events > li").last).to_contain_text("output_shape")


def test_back_and_forward_retrace_every_action_on_a_release(site, visit):
    page = visit(f"{site}2.12.0/")
    assert_back_and_forward_retrace(
        page,
        lambda: page.locator(".md-sidebar--secondary").get_by_role("link", name="Deprecations").click(),
        lambda: page.get_by_label("Area").select_option("tf.data"),
        lambda: page.get_by_label("Breaking only").check(),
        lambda: page.locator(".sn-entry:visible > .sn-anchor").first.click(),
        lambda: page.get_by_label("Type").select_option("deprecation"),
        lambda: page.locator(".sn-tally").get_by_text("breaking").click(),
        lambda: page.get_by_label("Release", exact=True).select_option("2.13.0"),
        lambda: page.get_by_label("Area").select_option("tf.raw_ops"),
    )


def test_back_and_forward_retrace_every_look_up(site, visit):
    page = visit(f"{site}symbols/")
    assert_back_and_forward_retrace(
        page,
        lambda: page.locator(".sn-examples a").first.click(),
        lambda: look_up(page, "tf.abs"),
        lambda: look_up(page, "tf.data"),
        lambda: page.locator(".sn-members .sn-name").first.click(),
        lambda: look_up(page, "tf.keras.Model"),
        lambda: page.get_by_label("Symbol", exact=True).fill("top_k"),
        lambda: page.locator(".sn-matches a").first.click(),
    )


def test_a_filter_drops_only_a_fragment_that_it_hides(site, visit):
    page = visit(f"{site}2.12.0/?type=nonsense#layout-unravel")
    page.get_by_label("Breaking only").check()
    expect(page).to_have_url(f"{site}2.12.0/?breaking=1#layout-unravel")
    page.get_by_label("Area").select_option("tf.data")
    expect(page).to_have_url(f"{site}2.12.0/?breaking=1&area=tf.data")


def test_each_tally_counts_what_its_filter_shows(site, visit):
    page = visit(site)
    for version in ("2.12.0", "2.13.0"):
        page.goto(f"{site}{version}/")
        for tally in page.locator(".sn-tally b").all() or pytest.fail("no tallies"):
            tally.click()
            expect(page.locator(".sn-section [data-type]:not([hidden])")).to_have_count(int(tally.inner_text()))


def test_keys_browse_the_closed_picker_until_enter(site, visit):
    page = visit(f"{site}2.12.0/")
    picker = page.get_by_label("Release", exact=True)
    expect(picker.locator("option").nth(1)).to_be_attached()
    for key in ("2", "Home", "End", "ArrowUp"):
        picker.press(key)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site}2.8.0/")
    page.go_back()
    expect(page).to_have_url(f"{site}2.12.0/")


def test_a_phone_has_contents_and_a_way_to_the_other_projects(site, visit):
    page = visit(f"{site}2.13.0/", viewport={"width": 320, "height": 640})
    page.get_by_role("navigation", name="Contents", exact=True).get_by_text("Changed API").click()
    heading = page.get_by_role("heading", name="Changed API")
    expect(heading).to_be_in_viewport()
    assert heading.bounding_box()["y"] >= page.locator(".md-header").bounding_box()["height"]
    page.get_by_label("Breaking only").check()
    expect(page.locator(".sn-contents a:visible")).to_have_text(["Breaking API Changes"])
    page.get_by_role("link", name="All projects").click()
    expect(page.locator(".sn-hero h2")).to_have_text(["signote", "TensorFlow"])


def test_a_look_up_forgives_what_the_command_forgives(site, visit, history):
    page, timelines = visit(f"{site}symbols/"), Timelines(history)
    for typed in ("Dataset random", "ds = tf.data.Dataset.random(seed=f(1))", "tensorflow.math.abs", "Layout.unravel"):
        look_up(page, typed)
        name = history.project.abbreviate(timelines.find(typed).path)
        expect(page.locator(".sn-timeline h2")).to_have_text(name)
        expect(page).to_have_title(re.compile(f"^{name} - TensorFlow symbol history"))


def test_a_look_up_says_what_is_known_and_what_is_not(site, visit):
    page = visit(f"{site}symbols/")
    for typed, told in {
        "tensorflow.math.abs": "another name for tf.abs",
        "Layout.unravel": "removed in 2.12.0",
        "Layout.serialized_string": "out of sight since 2.13.0",
        "tf.errors.OK": "out of sight since 2.12.0",
        "tf.data.Dataset": "Changes to its members",
        "tf.estimator.Estimator": "tf.estimator.Estimator is not covered",
        "estimator.Estimator": "nothing is recorded about tf.estimator",
        "tf.data.Dataset.randm": "Did you mean: tf.data.Dataset.random",
        "Datsaet.shuffle": "Did you mean: tf.data.Dataset.shuffle",
        "nosuch": "No release",
    }.items():
        look_up(page, typed)
        expect(page.locator("signote-symbols")).to_contain_text(told)
        assert ("Unchanged since" in page.locator(".sn-timeline").text_content()) == typed.endswith("abs")


def test_enter_leaves_the_choice_among_several_to_the_arrow_keys(site, visit):
    page = visit(f"{site}symbols/", viewport={"width": 360, "height": 560})
    look_up(page, "random")
    expect(page.locator("signote-symbols [role=status]")).to_contain_text("symbols")
    expect(page.locator(".sn-timeline")).to_be_empty()
    for key in ["ArrowDown"] * 26 + ["ArrowUp"]:
        page.keyboard.press(key)
    chosen = page.locator(".sn-matches a").nth(24).text_content()
    page.keyboard.press("Enter")
    heading = page.locator(".sn-timeline h2")
    expect(page.get_by_label("Symbol", exact=True)).to_have_value(chosen)
    expect(heading).to_be_focused()
    assert page.locator(".md-header").bounding_box()["height"] <= heading.bounding_box()["y"] < 500


def test_search_for_a_symbol_with_a_breaking_change_lands_on_that_change(site, visit, history):
    changes = (change for release in history.releases for change in release.changes)
    names = sorted({history.project.abbreviate(c.symbol) for c in changes if c.breaking and "." in c.symbol})
    assert len(names) > 50
    twins = [name for name in names if name.lower().endswith("initializers.ones.__call__")]
    names = names[:: len(names) // 25] + twins  # each takes a page load
    page = visit(site, can_search=True)
    box, first = page.locator("[data-md-component=search-query]"), page.locator(".md-search-result__link").first
    box.press_sequentially("tensor")
    expect(first).to_be_visible()
    found = {}
    for name in names:
        box.fill(name)
        expect(first).to_contain_text(f"{name} in ")
        found[first.get_attribute("href")] = name
    box.fill("tensorflow.nn.top_k()")
    expect(first).to_contain_text("tf.nn.top_k in ")
    box.press("Enter")
    expect(page).to_have_url(f"{site}2.13.0/#tf.nn.top_k")
    page = visit(site)
    for address, name in sorted(found.items()):
        page.goto(address)
        expect(page.locator(".sn-is-breaking :target")).to_have_text(name)
        expect(page.locator(":target")).to_be_in_viewport(ratio=1)


def search(page, typed):
    """The first result, once signote has given it."""
    page.locator("[data-md-component=search-query]").fill(typed)
    return page.locator(".sn-results .md-search-result__link").first


def test_search_gives_the_same_answer_on_every_page_and_in_any_case(site, visit):
    page = visit(site)
    answers = {
        FEATURE_CONFIG.upper(): f"{site}2.8.0/#{FEATURE_CONFIG}",
        "tf.feature_column": f"{site}2.12.0/#feature-columns",
        "tf.cos": f"{site}symbols/?name=tf.cos",
    }
    for path in ("../../", "../signote/", "deprecations/"):
        page.goto(site + path)
        for typed, address in answers.items():
            expect(search(page, typed)).to_have_attribute("href", address)
    page.goto(f"{site}../../")
    expect(search(page, FEATURE_CONFIG)).to_be_visible()
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site}2.8.0/#{FEATURE_CONFIG}")


def test_on_a_phone_a_result_on_the_open_page_comes_into_view(site, visit):
    page = visit(f"{site}2.12.0/", viewport={"width": 390, "height": 800})
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY > 0")
    page.locator(".md-header__button[for=__search]").click()
    expect(page.locator("body[data-md-scrolllock]")).to_be_attached()
    search(page, "tf.feature_column").click()
    page.wait_for_timeout(600)  # The theme scrolls back only after its animation.
    expect(page.locator("#feature-columns")).to_be_in_viewport()
    expect(page.locator("[data-md-toggle=search]")).not_to_be_checked()


def test_a_loose_match_is_a_list_and_never_a_page(site, visit):
    page = visit(f"{site}symbols/")
    for typed, first in (("dset.map", "tf.data.Dataset.map"), ("AddSparseToTens", "tf.raw_ops.AddSparseToTensorsMap")):
        look_up(page, typed)
        expect(page.locator(".sn-matches a").first).to_have_text(first)
        expect(page.locator(".sn-timeline")).to_be_empty()
    # Nothing says what `ds` is, so every `map` is offered, before anything that only has the same letters.
    look_up(page, "ds.map")
    expect(page.locator("signote-symbols [role=status]")).to_contain_text("Did you mean")
    offered = page.locator(".sn-matches a").all_text_contents()
    assert "tf.data.Dataset.map" in takewhile(lambda name: name.endswith(".map"), offered[:3])
    expect(page.locator(".sn-timeline")).to_be_empty()


def test_a_symbols_page_tells_its_deprecations_apart_from_its_arrival(site, visit):
    page = visit(f"{site}symbols/?name=tf.function")
    expect(page.locator(".sn-timeline .sn-callout", has_text="experimental_relax_shapes")).to_contain_text(
        "was deprecated in 2.9.0. Use reduce_retracing"
    )
    look_up(page, "tf.guarantee_const")
    expect(page.locator(".sn-timeline .sn-callout")).to_have_text(
        "Deprecated in 2.7.0 or earlier. No replacement is named"
    )


def test_a_release_says_what_was_not_compared_and_files_every_change_under_its_area(site, visit):
    page = visit(f"{site}2.13.0/?area=DTensor&breaking=1")
    expect(page.locator(".sn-not-compared")).to_contain_text(["tf.estimator", "went out of sight"])
    expect(page.locator(".sn-card:visible .sn-name")).to_contain_text(["dtensor.Layout"])
    expect(page.locator(".sn-card:visible", has_text="tf.nn.top_k")).to_have_count(0)


def test_the_manuals_reference_has_all_that_is_public_with_its_labels(site, visit):
    page = visit(f"{site}../../python-api/")
    shown = page.locator(".doc-heading").evaluate_all("all => all.map(it => it.id)")
    assert {f"signote.{name}" for name in signote.__all__} <= set(shown)
    label = page.locator(".doc-function:has([id='signote.impact']) .signote-labels a").first
    expect(label).to_have_text("Added in 0.2.0")
    label.click()
    expect(page).to_have_url(re.compile("/changelog/signote/0.2.0/#impact"))


def test_the_home_page_leads_to_the_entry_that_it_shows(site, visit):
    page = visit(f"{site}../../")
    page.locator("article").get_by_role("link", name="TensorFlow example").click()
    expect(page.locator(":target")).to_contain_text("tf.data.Dataset.random")


def test_a_link_opens_the_fold_that_holds_its_change(site, visit):
    page = visit(f"{site}2.15.0/")
    anchor = page.locator(".sn-more .sn-card span[id]").last.get_attribute("id")
    expect(visit(f"{site}2.15.0/#{anchor}").locator(":target")).to_be_in_viewport()


def test_search_highlights_are_not_in_the_colours_of_changed_parameters(site, visit):
    page = visit(f"{site}2.12.0/?h=seed+random")
    expect(page.locator(".sn-new [data-md-highlight]").first).to_be_attached()
    found, changed = (
        set(page.locator(marks).evaluate_all("all => all.map(it => getComputedStyle(it).backgroundColor)"))
        for marks in (".sn [data-md-highlight]", ".sn mark:not([data-md-highlight])")
    )
    assert len(found) == 1 and changed and found.isdisjoint(changed)


def test_search_finds_a_parameter_a_class_and_a_full_name(site, visit):
    page = visit(site, can_search=True)
    page.locator("[data-md-component=search-query]").click()
    for words, version in (("output_shape", "2.8.0"), ("tf.data.Dataset.random", "2.12.0"), ("FeatureConfig", "2.8.0")):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(words)
        marked = words.lower().replace(".", "+")
        expect(
            page.locator(f".md-search-result__link[href*='tensorflow/{version}/?h={marked}#']").first
        ).to_be_visible()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_every_kind_of_page_fits_the_screen_and_has_no_serious_axe_finding(site, visit, scheme, width):
    page = visit(site, color_scheme=scheme, viewport={"width": width, "height": 800})
    for path, content in KINDS_OF_PAGE.items():
        page.goto(site + path)
        expect(page.locator(content).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert page.evaluate(MID_WORD_BREAKS) == [], path
        for tab in page.locator(".sn-tabs a").all():
            expect(tab).to_be_in_viewport(ratio=1)
        assert serious_axe_findings(page, "article.md-typeset") == [], path


def test_the_guide_and_the_command_agree_on_near_and_far_pairs(site, visit, history):
    assert_agreement(visit(f"{site}upgrade/"), history, [(0, 15), (0, 1), (0, 5), (4, 9), (8, 15), (14, 15)])


def test_the_guide_tells_each_symbol_once_and_removals_first(site, visit):
    page = visit(f"{site}upgrade/?from=2.7.0&to=2.12.0")
    expect(items(page)).to_contain_text(["are gone", "tf.mixed_precision removed 2.9.0", "output_shape", "stateful"])
    for parameter in ("output_shape", "rerandomize_each_iteration", "reduce_retracing"):
        expect(items(page).filter(has_text=f"new parameter {parameter}")).to_contain_text("Migration")
    function = items(page).filter(has=page.locator(".sn-name", has_text="tf.function"))
    expect(function).to_contain_text("The note covers 2.12.0 alone. Other releases changed tf.function too")
    expect(function.locator("li")).to_contain_text(["reduce_retracing 2.9.0", "experimental_attributes 2.12.0"])
    expect(function.locator(".sn-new mark")).to_contain_text(["reduce_retracing", "experimental_attributes"])
    expect(page.locator(".sn-not-covered code")).to_contain_text(["tf.compat", "tf.estimator"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_guide_fits_a_phone_and_has_no_serious_axe_finding(site, visit, scheme):
    address = f"{site}upgrade/?from=2.7.1&to=2.12.0&names=tf.function+tf.keras+tf.train"
    page = visit(address, color_scheme=scheme, viewport={"width": 320, "height": 800}, has_touch=True)
    label = items(page).first.locator("label")
    label.tap(position={"x": 26, "y": 34})
    expect(label.get_by_role("checkbox")).to_be_checked()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert serious_axe_findings(page, "signote-upgrade") == []


def test_an_area_of_the_notes_holds_the_changes_without_a_note_beside_them(site, visit):
    page = visit(f"{site}upgrade/?from=2.12.0&to=2.22.0&area=tf.experimental")
    breaks = items(page).locator(".sn-name", has_text="dtensor.Layout")
    expect(breaks.first).to_be_visible()
    names = breaks.all_text_contents()
    picker(page, "Area").select_option("DTensor")
    expect(breaks).to_have_text(names)
    for area, symbol in (("TPU embeddings", "tf.tpu.experimental.embedding."), ("Core", "tf.DType.")):
        picker(page, "Area").select_option(area)
        expect(page.locator(".sn-card .sn-name:visible", has_text=symbol).first).to_be_visible()
        expect(breaks).to_have_count(0)
    # The TPU embeddings only gained things after 2.12.0. What broke in them came before.
    for old, new, breaking in (("2.12.0", "2.22.0", []), ("2.7.0", "2.12.0", ["output_shape"])):
        page.goto(f"{site}upgrade/?from={old}&to={new}&area=TPU+embeddings")
        expect(page.locator(".sn-card:visible", has_text="TableConfig").first).to_be_visible()
        expect(items(page).filter(has_text="tf.tpu.")).to_contain_text(breaking)
        assert bool(items(page).filter(has_text="tf.tpu.").count()) == bool(breaking)
        expect(page.locator(".sn-filtered")).to_contain_text("other changed symbols")


def test_an_unknown_name_is_no_all_clear_and_a_parameter_is_a_name(site, visit):
    page = visit(f"{site}upgrade/?from=2.7.0&to=2.12.0")
    names, report = page.get_by_label("Names that you use"), page.locator(".sn-filtered")
    names.fill("output_shape")
    expect(items(page).filter(has_text="FeatureConfig")).to_be_visible()
    for typed, meant in {
        "tf.data.Datset.map": "tf.data.Dataset.map",
        "x = tf.data.Dataset.shufle(ds, 8)": "tf.data.Dataset.shuffle",
        "output_shap": "output_shape",
        "featureconfig": "tf.tpu.experimental.embedding.FeatureConfig",
    }.items():
        names.fill(typed)
        expect(report).to_contain_text(f"Did you mean {meant}?")
        expect(report).not_to_contain_text("leaves 0")
    page.reload()
    report.get_by_role("link", name="FeatureConfig").click()
    expect(items(page).filter(has_text="output_shape")).to_be_visible()
    for safe in ("tf.abs", "tf.float32.name", "ds.cardinality()", "keepdims", "y = tf.abs(mine)"):
        names.fill(safe)
        expect(report).to_contain_text("The filter leaves")
        expect(report).not_to_contain_text("No release has")


def test_what_binds_as_before_but_means_something_else_is_on_the_checklist(site, visit):
    page = visit(f"{site}upgrade/?from=2.12.0&to=2.13.0")
    expect(items(page).filter(has_text="tf.data.Dataset.zip")).to_contain_text("its old position means something else")


def test_the_readers_place_outlasts_a_reload_and_back(site, visit):
    page = visit(f"{site}upgrade/?from=2.12.0&to=2.15.0")
    page.locator("[data-part=added] summary h2").click()
    link = page.locator("[data-part=added] .sn-name").nth(40)
    link.scroll_into_view_if_needed()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.reload()
    expect(link).to_be_in_viewport()
    link.click()
    expect(page.locator(".sn-timeline h2")).to_be_visible()
    page.evaluate("setTimeout(() => history.back(), 50)")
    expect(link).to_be_in_viewport()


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
