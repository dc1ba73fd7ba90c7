"""The upgrade guide in a browser, on a small history full of special cases."""

from urllib.parse import parse_qsl, quote, urlsplit

import pytest
from playwright.sync_api import expect

from scripts.benchmarks.histories import HISTORIES
from tests.render.site.guide import assert_agreement, items, picker
from tests.support.command import run_signote
from tests.support.library import Library, entry

pytestmark = pytest.mark.browser

INCOMPLETE = "complete: false"
SETTINGS = "site_name: Host\ntheme: {name: material, font: false, features: [navigation.instant]}\n"
NET = "def fetch({}name=None): ...\nget = fetch\nclass Base:\n    def __init__({}): ...\nclass Sub(Base): ...\n"


def code(send="send(a)", options="", base="self", notice=None, rest="def close(): ..."):
    marked = f"@deprecated({notice!r})\n" if notice else ""
    top = f"from warnings import deprecated\ndef {send}: ...\n{marked}def old(): ...\n{rest}"
    return {"__init__.py": top, "net.py": NET.format(options, base), "zoo.py": "def one(): ...\ndef two(): ..."}


def build(root, publish, folder, *options):
    url = publish(folder)
    Library(root).write({"mkdocs.yml": f"{SETTINGS}site_url: {url}\n", "docs/index.md": "# Host\n"})
    result = run_signote("build", "--site-dir", folder, *options, cwd=root)
    assert result.code == 0, result.out + result.err
    return f"{url}changelog/"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    settings = 'distribution = "pkg-lib"\nexclude = ["pkg.vendored", "pkg.*_test"]'
    library = Library.create(tmp_path_factory.mktemp("library"), settings=settings)
    fix, both = entry(type="fix"), "tries=3, timeout=9, "
    library.release("0.9", snapshot=False, settings=INCOMPLETE, first=entry())
    library.release("1.0", code(), settings=INCOMPLETE)
    library.release("1.0.1", code(), fix=fix, late=entry(type="fix"))
    library.entries("1.0.1", release=f"date: 2026-06-01\nprevious: 1.0\n{INCOMPLETE}")
    library.release("1.1rc1", code(options="tries=3, "), previous="1.0", settings=INCOMPLETE)
    library.release(
        "1.1",
        code("send(b)", both, notice="Use `pkg.zoo.one()` instead. It will be removed in 3.0."),
        settings=f"{INCOMPLETE}\nyanked: It hangs.",
        fix=fix,
        renamed=entry("parameter-renamed pkg.send parameter=a to=b", migration="Say `b`.", area="Sending"),
        timeout=entry("parameter-added pkg.net.get parameter=timeout", migration="`name` has moved by one place."),
    )
    library.release("1.5", snapshot=False, settings=INCOMPLETE, stricter=entry(type="breaking", summary="Stricter."))
    later = {"options": both, "notice": "Use `pkg.zoo.two()` instead.", "rest": ""}
    library.release("2.0.1", code("send(b)", **later), settings=INCOMPLETE)
    moved = entry("moved pkg.send to=pkg.post", type="breaking")
    library.release("2.1+local", code("post(b)", base="self, size", **later), settings=INCOMPLETE, moved=moved)
    library.code(code("post(c)", base="self, size", **later))
    library.entries(again=entry("parameter-renamed pkg.post parameter=b to=c", type="breaking", summary="Again."))
    return library


@pytest.fixture(scope="module")
def site(library, publish, tmp_path_factory):
    return build(library.root, publish, tmp_path_factory.mktemp("published") / "docs") + "upgrade/"


def box(page, text):
    return items(page).filter(has_text=text).get_by_role("checkbox")


def status(page):
    return page.locator("signote-upgrade [role=status]")


def warnings(page):
    return page.locator("signote-upgrade [role=alert]")


def asked(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def load(page, url):
    page.goto(url)
    expect(status(page)).not_to_have_text("Loading…")
    expect(picker(page, "From")).to_be_visible()


def test_the_page_and_the_command_agree_on_every_pair(library, site, visit):
    assert_agreement(visit(site), library.history())


def test_they_agree_where_symbols_change_in_every_release(publish, visit, tmp_path):
    def package(number):
        modules = {f"m{index}.py": text(number) for index, text in enumerate(HISTORIES.values())}
        moving = {f"place{place}.py": f"def go(a, /, *b, c={number}): ..." * (place == number) for place in range(6)}
        shuffled = (
            f"def mix({', '.join(('a', 'b', 'c', 'd')[number % 4 :] + ('a', 'b', 'c', 'd')[: number % 4])}, *e): ..."
        )
        return {**modules, **moving, "__init__.py": shuffled}

    library = Library.create(tmp_path / "library")
    for number in range(6):
        library.release(f"1.{number}", package(number), settings=INCOMPLETE)
    site = build(library.root, publish, tmp_path / "docs", "--builder", "zensical")
    assert_agreement(visit(f"{site}upgrade/"), library.history())


def test_an_unknown_release_gives_the_nearest_under_a_warning_or_no_result(site, visit):
    page = visit(site)
    nearest = {"1.0.7": "1.0.1", "1.3": "1.1", "2.0": "2.0.1", "0.1": "0.9"}
    for typed, found in nearest.items():
        load(page, f"{site}?from={typed}&to=unreleased")
        expect(warnings(page)).to_contain_text(f"no release {typed} on record. This goes by the nearest, {found},")
        expect(picker(page, "From")).to_have_value(found)
        expect(items(page).first).to_be_visible()
    for side, junk in (("from", "<b>latest</b>"), ("to", "7.0"), ("to", "."), ("from", "constructor")):
        load(page, f"{site}?{side}={quote(junk)}")
        expect(warnings(page)).to_contain_text(f"There is no release {junk} on record.")
        expect(status(page)).to_be_empty()
        expect(items(page)).to_have_count(0)


def test_a_release_may_be_spelt_in_any_way_or_called_latest(library, site, visit):
    page = visit(site)
    for typed in ("1", "v1.0.0", "V1.0"):
        load(page, f"{site}?from={typed}&to=latest")
        expect(picker(page, "From")).to_have_value("1.0")
        expect(picker(page, "To")).to_have_value("2.1+local")
        expect(warnings(page)).to_be_empty()
    assert library.signote("upgrade", "v1", "latest", "--format", "json").json["new"] == "2.1+local"


def test_only_the_releases_that_were_asked_for_are_said_not_to_break(site, visit):
    page = visit(f"{site}?from=1.0&to=1.0.1")
    expect(status(page)).to_contain_text("Nothing is known to break in what is covered.")
    for query in ("from=1.0&to=1.0.2", "from=1.0.1&to=1.0.2", "from=1.0&to=1.0", "from=1.0&to=1.1&names=pkg.zoo"):
        load(page, f"{site}?{query}")
        expect(page.locator("signote-upgrade")).not_to_contain_text("Nothing is known to break")


def test_a_choice_made_while_the_data_loads_reaches_the_address(site, visit):
    page, requests = visit("about:blank"), []
    page.route("**/upgrade.json", lambda route: requests.append(route))
    page.goto(site)
    picker(page, "From").select_option("1.0")
    assert asked(page) == {"from": "1.0", "to": "2.1+local"}
    expect(status(page)).to_have_text("Loading…")
    requests.pop().continue_()
    expect(items(page).filter(has_text="pkg.close")).to_be_visible()


def test_back_and_forward_restore_the_view_after_every_action(site, visit):
    page = visit(f"{site}?from=2.0.1&to=1.0")
    expect(warnings(page)).to_contain_text("1.0 is older than 2.0.1")

    def view():
        controls = [
            control.input_value() for control in page.locator("signote-upgrade :is(select, textarea):visible").all()
        ]
        return asked(page), controls, page.locator("signote-upgrade").inner_text()

    views = [view()]
    for act in (
        page.get_by_role("link", name="Swap them").click,
        lambda: picker(page, "To").select_option("unreleased"),
        lambda: picker(page, "From").select_option("1.0.1"),
        lambda: picker(page, "Area").select_option("pkg.net"),
        lambda: page.get_by_label("Names that you use").press_sequentially("pkg.net.get"),
        page.get_by_role("link", name="Show all").click,
    ):
        act()
        expect(items(page).first).to_be_visible()
        assert view()[0] != views[-1][0] and view()[2] != views[-1][2]
        views.append(view())
    assert views[5][0] == {"from": "1.0.1", "to": "unreleased", "area": "pkg.net", "names": "pkg.net.get"}
    for move, expected in ((page.go_back, views[-2::-1]), (page.go_forward, views[1:])):
        for one in expected:
            move()
            expect(page.locator("signote-upgrade")).to_have_text(one[2], use_inner_text=True)
            assert view() == one
    page.go_back()
    items(page).locator(".sn-name").first.click()
    expect(page.locator(".sn-timeline h2")).to_be_visible()
    page.go_back()
    expect(items(page)).to_have_count(2)
    assert view() == views[5]


def test_keys_in_a_picker_change_only_that_picker_and_make_one_step_back(site, visit):
    page = visit(f"{site}?from=1.0&to=1.1")
    expect(items(page).first).to_be_visible()
    picker(page, "From").focus()
    for key in ["ArrowUp"] * 5 + ["ArrowDown"] * 3:
        page.keyboard.press(key)
    expect(picker(page, "From")).to_be_focused()
    assert asked(page) == {"from": "1.1rc1", "to": "1.1"}
    picker(page, "Area").press("ArrowDown")
    picker(page, "Area").press("ArrowDown")
    assert asked(page)["area"] == picker(page, "Area").input_value() == "pkg.net"
    page.go_back()
    page.go_back()
    expect(picker(page, "From")).to_have_value("1.0")


PASTED = {
    "pkg.close, pkg.net.fetch": ["pkg.close", "pkg.net.fetch"],
    "pkg.net": ["pkg.net.Base", "pkg.net.fetch"],
    "- Base\n- close()": ["pkg.close", "pkg.net.Base"],
    "import pkg\npkg.post(1)  # not pkg.close": ["pkg.send"],
    "import pkg.net as n\nn.Sub()": ["pkg.net.Base"],
    "from pkg import net\nclose = 1\nnet.get(name=close)": ["pkg.net.fetch"],
    "from pkg.net import (\n    fetch as close,\n    Sub,\n)\nclose()": ["pkg.net.Base", "pkg.net.fetch"],
    "from os import close\nclose(secret)": [],
    "run(net, close)": ["pkg.close"],
    "class Mine(net.Base, Other): ...": ["pkg.net.Base"],
    "things[0].send(1)": ["pkg.send"],
}


def test_pasted_imports_of_a_second_package_narrow_the_checklist(tmp_path, publish, visit):
    library = Library.create(tmp_path / "library")
    for version, text in (("1.0", "def lease(): ...\ndef drain(): ...\n"), ("2.0", "")):
        library.write({"src/pool/__init__.py": text})
        library.release(version, settings=INCOMPLETE)
    page = visit(build(library.root, publish, tmp_path / "published/docs") + "upgrade/?from=1.0&to=2.0")
    page.get_by_label("Names that you use").fill("from pool import lease")
    expect(items(page).locator(".sn-name")).to_have_text(["pool.lease"])


def test_pasted_names_and_code_narrow_the_checklist(site, visit):
    page = visit(f"{site}?from=1.0&to=2.1%2Blocal")
    for text, symbols in PASTED.items():
        page.get_by_label("Names that you use").fill(text)
        expect(page.get_by_label("Names that you use")).to_have_value(text)
        assert sorted(items(page).locator(".sn-name").all_text_contents()) == symbols, text
        expect(items(page).filter(has_text="Stricter")).to_be_visible()
    page.reload()
    expect(items(page).locator(".sn-name")).to_have_text(symbols)
    page.get_by_label("Names that you use").fill("import pkg as p\npassword = p.vendored.six(secret); p.io_test.run()")
    expect(page.locator(".sn-filtered")).to_contain_text("says nothing about pkg.vendored.six, pkg.io_test.run")
    assert asked(page)["names"] == "pkg.vendored.six pkg.io_test.run"


def test_an_area_holds_its_modules_and_every_note_that_may_belong_to_it(site, visit):
    page = visit(f"{site}?from=1.0&to=2.0.1&area=Sending")
    expect(items(page).locator(".sn-name")).to_have_text(["pkg.close", "pkg.send"])
    picker(page, "Area").select_option("pkg.net")
    expect(items(page).locator(".sn-name")).to_have_text(["pkg.net.fetch"])
    expect(items(page).filter(has_text="Stricter")).to_be_visible()
    expect(page.locator(".sn-filtered")).to_contain_text("leaves 2 of 4 things")
    expect(page.locator("[data-part=deprecated]")).to_be_hidden()


def test_ticks_survive_a_second_tab_a_reload_and_another_target(site, visit):
    page = visit(f"{site}?from=1.0&to=2.0.1")
    other = page.context.new_page()
    other.goto(page.url)
    box(page, "pkg.close").check()
    box(other, "Stricter").check()
    for tab in (page, other):
        expect(tab.locator("signote-upgrade output")).to_have_text("2 of 4 done")
    box(other, "Stricter").uncheck()
    picker(page, "To").select_option("unreleased")
    page.reload()
    expect(box(page, "pkg.close")).to_be_checked()
    expect(box(page, "Stricter")).not_to_be_checked()


def test_a_tick_does_not_vouch_for_a_break_that_a_later_target_adds(site, visit):
    page = visit(f"{site}?from=1.0&to=1.1rc1")
    box(page, "pkg.net.fetch").check()
    picker(page, "To").select_option("1.1")
    expect(box(page, "pkg.net.fetch")).to_have_js_property("indeterminate", True)


def test_a_deprecation_has_the_replacement_and_the_plan_of_the_target(site, visit):
    page = visit(f"{site}?from=1.0&to=1.1")
    asides = page.locator("[data-part=deprecated] .sn-aside")
    expect(asides).to_have_text(["use pkg.zoo.one", "to be removed in 3.0"])
    picker(page, "To").select_option("2.0.1")
    expect(asides).to_have_text(["use pkg.zoo.two"])


def test_special_releases_are_told_as_such(site, visit):
    page = visit(f"{site}?from=1.0&to=1.1")
    expect(warnings(page)).to_have_text("1.1 was yanked.")
    expect(items(page).filter(has_text="pkg.net.fetch")).to_contain_text("new parameter tries 1.1rc1")
    picker(page, "To").select_option("1.5")
    expect(status(page)).to_contain_text("goes by the notes alone")
    picker(page, "To").select_option("unreleased")
    expect(items(page).filter(has_text="pkg.close")).to_contain_text("removed 2.0.1 or earlier")
    expect(items(page).filter(has_text="Again")).to_contain_text("parameter a renamed to c 1.1 and unreleased")


def test_the_command_for_ones_own_code_names_the_two_releases(site, visit):
    page = visit(f"{site}?from=1.0&to=2.0.1")
    command = page.locator(".sn-impact code")
    expect(command).to_have_text("signote impact pkg-lib==1.0 pkg-lib==2.0.1 --package pkg")
    picker(page, "To").select_option("unreleased")
    expect(command).to_be_hidden()
