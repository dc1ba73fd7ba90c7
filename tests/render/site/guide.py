"""Holds what the upgrade page shows against what `signote upgrade` prints."""

import json
import re
from itertools import combinations
from urllib.parse import unquote

from playwright.sync_api import expect

from signote._internal.api.change import Change
from signote._internal.history.lineage import Lineages
from signote._internal.history.upgrade.guide import compile_guide
from signote._internal.render.upgrade import format_json

_CAUTIONS = {
    "an older Python stays on an earlier release",
    "a call that leaves it out gets the new default",
    "a value in its old position means something else",
}
_READ_PAGE = """() => {
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const text = (node) => node?.textContent.trim() ?? null;
    return {
        cards: all("signote-upgrade .sn-card").map((card) => ({
            symbol: text(card.querySelector(".sn-name")),
            lines: all("li > :first-child", card).map((line) => text(line).replaceAll("*", "")),
            releases: all("li > .sn-tag", card).map(text),
            details: all(".sn-aside", card).map(text),
            signatures: all("figure code", card).map(text),
            isBreaking: card.matches(".sn-is-breaking"),
        })),
        items: all(".sn-steps > li").map((item) => ({
            note: item.querySelector(".sn-mention")?.href ?? null,
            symbols: all(".sn-to-check .sn-name", item).map(text),
        })),
        notes: all("[data-part=notes] .sn-mention").map((link) => link.href),
        excluded: all("signote-upgrade .sn-not-covered code").map(text),
    };
}"""


def picker(page, name):
    return page.locator(f"signote-upgrade select[name={name.lower()}]")


def items(page):
    return page.locator(".sn-steps > li:visible")


def assert_agreement(page, history, pairs=None):
    guide = compile_guide(Lineages(history))
    for old, new in pairs or combinations(range(len(guide.releases)), 2):
        assert_page_equals_command(page, json.loads(format_json(guide.between(old, new))), history.project.abbreviate)


def assert_page_equals_command(page, answer, abbreviate=str):
    picker(page, "From").select_option(answer["old"])
    picker(page, "To").select_option(answer["new"])
    expect(page.locator("signote-upgrade [role=status]")).to_contain_text(re.compile("to check|known to break"))
    shown = page.evaluate(_READ_PAGE)

    assert shown["excluded"] == [abbreviate(path) for path in answer["excluded"]]
    assert list(map(_shown_address, shown["notes"])) == list(map(_address, answer["notes"]))
    assert [(_shown_address(item["note"]), set(item["symbols"])) for item in shown["items"]] == [
        (_address(item["note"]), {abbreviate(row["symbol"]) for row in item["breaks"]}) for item in answer["checklist"]
    ]

    cards = {card["symbol"]: card for card in shown["cards"]}
    for row in (row for item in answer["checklist"] for row in item["breaks"]):
        card, releases = cards[abbreviate(row["symbol"])], row["releases"]
        told = card["releases"][card["lines"].index(_phrase(row, abbreviate))]
        assert re.findall(r"\d+\.\S+|unreleased", told) == releases[:1] + releases[1:][-1:]

    printed = {}
    for row in answer["changes"] or ():
        printed.setdefault(abbreviate(row["symbol"]), []).append(row)
    hidden = {abbreviate(path) for path in answer["hidden"] or ()}
    assert sorted(card["symbol"] for card in shown["cards"]) == sorted({*printed, *hidden})
    for symbol, card in cards.items():
        if symbol in hidden:
            assert "out of sight" in card["lines"]
        else:
            _assert_card_equals_rows(card, printed[symbol], abbreviate)


def _assert_card_equals_rows(card, rows, abbreviate):
    assert sorted(card["lines"]) == sorted(_phrase(row, abbreviate) for row in rows), card
    details = {row["detail"].replace("`", "") for row in rows if row["detail"]}
    advice = {f"use {', '.join(map(abbreviate, row['replacements']))}" for row in rows if row["replacements"]}
    plans = {f"to be removed in {row['removal']}" for row in rows if row["removal"] and row["change"] == "deprecated"}
    assert set(card["details"]) - _CAUTIONS == details | advice | plans
    assert card["isBreaking"] == any(row["breaking"] for row in rows)
    # After a move the page writes the new name, and the command the old one.
    tails = {re.sub(r"\w+", "", rows[0][side] or "", count=1) for side in ("before", "after")}
    assert {re.sub(r"\w+", "", signature, count=1) for signature in card["signatures"]} <= tails


def _address(note):
    return note and f"{note['version']}/#{note['slug']}"


def _shown_address(link):
    return link and "/".join(unquote(link).split("/")[-2:])


def _phrase(row, abbreviate):
    return Change(row["change"], row["symbol"], row["parameter"], row["to"]).describe(abbreviate).replace("`", "")
