"""Holds what the upgrade page shows against what `signote upgrade` prints."""

import re
from urllib.parse import unquote

from playwright.sync_api import expect

from signote._internal.api.change import Change

_READ_PAGE = """() => {
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const text = (node) => node?.textContent.trim() ?? null;
    return {
        cards: all("signote-upgrade .sn-card").map((card) => ({
            symbol: text(card.querySelector(".sn-name")),
            lines: all("li > :first-child", card).map(text),
            details: all(".sn-aside", card).map(text),
            signatures: all("figure code", card).map(text),
            isBreaking: card.matches(".sn-is-breaking"),
            isOnChecklist: card.matches(".sn-steps *"),
        })),
        steps: all(".sn-steps .sn-mention").map((link) => link.href),
        notes: all("[data-part=notes] .sn-mention").map((link) => link.href),
    };
}"""


def assert_page_equals_command(page, answer, abbreviate=str):
    expect(page.locator("signote-upgrade [role=status]")).to_contain_text(re.compile("to check|known to break"))
    page.get_by_role("combobox", name="From", exact=True).select_option(answer["old"])
    page.get_by_role("combobox", name="To", exact=True).select_option(answer["new"])
    shown = page.evaluate(_READ_PAGE)

    for part in ("steps", "notes"):
        addresses = [f"{note['version']}/#{note['slug']}" for note in answer[part]]
        assert ["/".join(unquote(link).split("/")[-2:]) for link in shown[part]] == addresses

    printed = {}
    for row in answer["changes"] or ():
        printed.setdefault(abbreviate(row["symbol"]), []).append(row)
    hidden = {abbreviate(path) for path in answer["hidden"] or ()}
    assert sorted(card["symbol"] for card in shown["cards"]) == sorted({*printed, *hidden})
    for card in shown["cards"]:
        if card["symbol"] in hidden:
            assert "out of sight" in card["lines"]
            continue
        rows = sorted(printed[card["symbol"]], key=lambda row: not row["breaking"])
        assert card["lines"] == [_phrase(row, abbreviate) for row in rows]
        details = {row["detail"].replace("`", "") for row in rows if row["detail"]}
        advice = {f"use {abbreviate(row['replacement'])}" for row in rows if row["replacement"]}
        assert set(card["details"]) == details | advice
        assert card["isBreaking"] == any(row["breaking"] for row in rows) <= card["isOnChecklist"]
        # After a move the page writes the new name, and the command the old one.
        tails = {re.sub(r"\w+", "", rows[0][side] or "", count=1) for side in ("before", "after")}
        assert {re.sub(r"\w+", "", signature, count=1) for signature in card["signatures"]} <= tails


def _phrase(row, abbreviate):
    return Change(row["change"], row["symbol"], row["parameter"], row["to"]).describe(abbreviate).replace("`", "")
