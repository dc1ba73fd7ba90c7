import json
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from signote._internal.render.site.files import render_site
from tests.support.library import CLOSE, CORE, SEND, TIMEOUT_CLAIM, WITH_TIMEOUT, Library, entry

SETTINGS = """repository = "https://github.com/someone/pkg"
notice = "An *example*."
links = {reference = "https://example.com/api/#{symbol}"}"""
WIDE = "def wide(a, b, c, d, e, f, g, h, i{}): ...\n"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    library = Library.create(tmp_path_factory.mktemp("library"), settings=SETTINGS)
    library.release("1.0.0", CORE + WIDE.format(""))
    timeout = entry(TIMEOUT_CLAIM, summary="`pkg.send()` can time out.", area="net") + "issues: [7]\nauthors: [someone]"
    library.release("1.1.0rc1", WITH_TIMEOUT + WIDE.format(""), timeout=timeout)
    library.release(
        "1.1.0",
        "def send(data, mode=None, retries=3, timeout=None): ...\n"
        + WIDE.format(", j=1")
        + "def extra(): ...\n"
        + CLOSE,
        settings="complete: false\nhighlights: The **best** yet.",
        security=entry(type="security"),
        hidden=entry(type="internal", summary="Not for readers."),
        mode=entry("parameter-added pkg.send parameter=mode", migration="Pass `retries` by keyword."),
        ten=entry("deprecated pkg.close removal=10.0 replacement=pkg.send", type="deprecation"),
        two=entry("deprecated pkg.send parameter=timeout removal=2.0", "deprecated pkg.wide", type="deprecation"),
    )
    library.release("1.1.1", settings="yanked: It did not install.")
    library.entries(soon=entry(type="fix", summary="Coming soon."))
    return render_site([library.history()], url="https://example.com/notes/")


def page(files, folder):
    return BeautifulSoup(files[f"{folder}index.md"], "html.parser")


def headings(files, folder):
    return [line[3:] for line in files[f"{folder}index.md"].splitlines() if line.startswith("## ")]


def texts(node, selector):
    return [" ".join(found.text.split()) for found in node.select(selector)]


def test_breaking_changes_come_first_with_their_migration_and_warning(files):
    assert headings(files, "1.1.0/") == [
        "Breaking Changes",
        "Deprecations",
        "Major Features and Improvements",
        "Security",
        "New API",
    ]
    first = page(files, "1.1.0/").select_one(".sn-entry")
    assert texts(first, ".sn-migration p") == ["Pass retries by keyword."]
    assert texts(first, ".sn-warning") == ["retries moves from position 2 to 3"]
    assert texts(first, ".sn-verdict") == ["Verified"]
    assert texts(first, "figure code") == ["send(data, retries=3)", "send(data, mode=None, retries=3, timeout=None)"]
    assert texts(first, "mark") == ["mode=None,"]


def test_a_change_has_one_section_on_the_site_and_in_the_diff(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0.0", "def send(data): ...\ndef close(wait=1): ...\ndef read(size): ...")
    new = "def send(data, timeout=None): ...\ndef close(wait=2): ...\ndef read(): ..."
    library.release("2.0.0", new, settings="complete: false")
    files = render_site([library.history()])
    release = page(files, "2.0.0/")
    assert texts(page(files, ""), ".sn-series td")[1:5] == ["1", "\u2013", "3", "\u2013"]
    sections = {"breaking": "pkg.read", "changed": "pkg.close", "added": "pkg.send"}
    assert {name: texts(release, f".sn-is-{name} .sn-name")[0] for name in sections} == sections
    assert texts(release, ".sn-tally a") == ["3 API changes without a note", "1 breaking"]
    printed = library.signote("diff", "1.0.0", "2.0.0").out
    assert all(f"{name.title()}\n  {symbol}:" in printed for name, symbol in sections.items())


def test_an_entry_links_to_itself_its_symbols_and_the_forge(files):
    links = {link["href"] for link in page(files, "1.1.0/").select_one("#timeout").parent.select("a[href]")}
    assert links == {
        "#timeout",
        "#pkg.send-3",
        "../symbols/?name=pkg.send",
        "https://github.com/someone/pkg/issues/7",
        "https://github.com/someone",
        "https://github.com/someone/pkg/blob/v1.1.0/src/pkg/__init__.py",
        "https://example.com/api/#pkg.send",
    }


def test_a_permalink_gives_way_to_the_heading_of_the_same_name(files):
    assert page(files, "1.1.0/").select("#security-note")


def test_each_change_has_a_permalink_and_the_gravest_has_the_plain_name(files):
    cards = page(files, "1.1.0/").select(".sn-card")
    anchors = [card.select_one("span[id]")["id"] for card in cards]
    assert [card.select_one(".sn-anchor")["href"] for card in cards] == [f"#{anchor}" for anchor in anchors]
    assert len(set(anchors)) == len(cards) and "pkg.extra" in anchors
    assert "sn-is-breaking" in cards[anchors.index("pkg.send")]["class"]


def test_a_long_name_may_wrap_in_text_but_is_whole_in_code_blocks_and_addresses(tmp_path):
    library, name = Library.create(tmp_path), "a_function_with_a_very_long_name"
    library.release(
        "1.0", f"def {name}(): ...", note=entry(summary=f"`pkg.{name}`", details=f"```\n  pkg.{name}\n  ```")
    )
    release = page(render_site([library.history()]), "1.0/")
    assert [*release.select_one(".sn-title code").strings][:3] == ["pkg.", "a_", "function_"]
    assert release.select_one(".sn-title a")["href"].endswith(f"=pkg.{name}")
    assert release.select("pre") and not release.select("pre wbr")


def test_only_a_long_signature_is_folded(files):
    assert set(texts(page(files, "1.1.0/"), ".sn-card:has(.sn-unfold) .sn-name")) == {"pkg.wide"}


def test_latest_is_neither_yanked_nor_unreleased_and_is_not_searched_twice(files):
    front, body = files["latest/index.md"].split("search: {exclude: true}\n")
    assert BeautifulSoup(front + body, "html.parser").text.split() == page(files, "1.1.0/").text.split()
    assert "It did not install." in files["1.1.1/index.md"]


def test_a_permalink_on_the_latest_page_outlives_the_next_release(files):
    assert page(files, "latest/").select_one("#mode + .sn-anchor")["href"] == "../1.1.0/#mode"


def test_a_symbols_history_has_the_plan_of_its_deprecation(files):
    assert "to be removed in 10.0" in files["data/symbols-0.json"]


def test_the_overview_has_highlights_counts_and_what_is_unreleased(files):
    overview = page(files, "")
    assert texts(overview, ".sn-hero .sn-lead") == ["The best yet."]
    assert texts(overview, ".sn-coming") == ["Unreleased 1 note for the next release"]
    assert texts(overview, "th[scope=row]") == ["1.1.1 Yanked", "1.1.0 Latest", "1.1.0rc1 Pre-release", "1.0.0"]
    assert overview.select_one(".sn-chart a")["title"] == "1.1.0: 1 added, 2 changed, 0 removed"


def test_deprecations_are_grouped_by_their_planned_removal(files):
    assert headings(files, "deprecations/") == ["To be removed in 2.0", "To be removed in 10.0", "No removal announced"]
    assert texts(page(files, "deprecations/"), "tbody tr")[1] == "pkg.close 1.1.0 pkg.send See the note"


def test_every_page_has_the_notice_and_none_an_internal_entry(files):
    assert all("An <em>example</em>." in text for path, text in files.items() if path.endswith(".md"))
    assert not [path for path, text in files.items() if "Not for readers" in text]


def test_the_feed_and_the_json_hold_the_releases(files):
    entries = ElementTree.fromstring(files["feed.xml"]).findall("{*}entry")
    assert [entry.find("{*}title").text for entry in entries][:2] == ["pkg 1.1.1 (yanked)", "pkg 1.1.0"]
    assert len({entry.find("{*}id").text for entry in entries}) == 4
    assert 'href="https://example.com/notes/1.1.0/#mode"' in entries[1].find("{*}content").text
    versions = [release["version"] for release in json.loads(files["changes.json"])["releases"]]
    assert versions == ["unreleased", "1.1.1", "1.1.0", "1.1.0rc1", "1.0.0"]


def test_a_project_without_releases_has_every_address(tmp_path):
    files = render_site([Library.create(tmp_path).history()])
    assert "Nothing has been released yet." in files["index.md"]
    assert {"latest/index.md", "unreleased/index.md", "upgrade/index.md", "symbols/index.md"} <= files.keys()


def test_a_title_is_escaped_but_keeps_its_apostrophes(tmp_path):
    files = render_site([Library.create(tmp_path, settings='title = "Someone\'s <kit>"').history()])
    assert 'title: "Someone\'s &lt;kit&gt; changelog"' in files["index.md"]


def test_ten_times_the_releases_make_at_most_ten_times_the_site(tmp_path):
    def size(releases):
        library = Library.create(tmp_path / str(releases))
        for number in range(100, 100 + releases):
            claim = entry("default-changed pkg.f parameter=a", summary=f"Now {number}.")
            library.release(f"1.{number}", f"def f(a={number}): ...", **({"again": claim} if number > 100 else {}))
        files = render_site([library.history()])
        return sum(len(text) for path, text in files.items() if not path.startswith("assets/"))

    assert size(61) <= 10 * size(7)


def test_the_breaks_of_a_rewrite_are_split_by_module_and_folded(tmp_path):
    many = "".join(f"def f{number}(): ...\n" for number in range(40))
    library = Library.create(tmp_path)
    library.release("1.0", {"net/__init__.py": SEND, "net/tcp.py": many, "net/udp.py": many})
    library.release(
        "2.0", dict.fromkeys(("net/__init__.py", "net/tcp.py", "net/udp.py"), ""), settings="complete: false"
    )
    shown = page(render_site([library.history()], url=None), "2.0/")
    assert texts(shown, ".sn-area") == ["pkg.net", "pkg.net.tcp", "pkg.net.udp"]
    assert texts(shown, ".sn-more > summary") == ["32 more", "32 more"]
