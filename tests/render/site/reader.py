"""What a reader does in a browser, and what they see."""

from axe_playwright_python.sync_playwright import Axe

_VIEW = """() => JSON.stringify([
  location.href,
  document.title,
  [...document.querySelectorAll("article :is(input, select)")].map((it) => [it.value, it.checked]),
  document.querySelector("article").innerText,
])"""

MID_WORD_BREAKS = """() => {
  const texts = document.createNodeIterator(document.querySelector("article"), NodeFilter.SHOW_TEXT);
  const broken = [];
  for (let text; (text = texts.nextNode()); ) {
    for (const { 0: word, index } of text.data.matchAll(/\\w{8,}/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}"""


# Axe takes a hundred times as long for a hundred cards that differ only in their words.
_DROP_REPEATS = """(context) => {
  const ITEM = ".sn-entry, .sn-card, .sn-steps > li, .sn-matches > li, .sn-headlines > li, tbody > tr";
  const seen = new Set();
  function visit(node, above) {
    const place = `${above} ${[node.localName, node.className, node.getAttributeNames(), !node.textContent.trim()]}`;
    const before = seen.size;
    seen.add(place);
    for (const child of [...node.children]) visit(child, place);
    if (seen.size === before && node.matches(ITEM)) node.remove();
  }
  visit(document.querySelector(context), "");
}"""


def serious_axe_findings(page, context):
    """It leaves the page with one item of each kind of markup in each kind of place."""
    page.evaluate(_DROP_REPEATS, context)
    found = Axe().run(page, context=context).response["violations"]
    return [(it["id"], it["nodes"][0]["html"]) for it in found if it["impact"] in ("serious", "critical")]


def look_up(page, typed):
    box = page.get_by_label("Symbol", exact=True)
    box.fill(typed[:-1])
    box.press_sequentially(typed[-1])
    box.press("Enter")


def assert_back_and_forward_retrace(page, *actions):
    """Each action must be one step in the history, at an address that shows the same view when it is opened afresh."""
    fresh = page.context.new_page()

    def view_at_the_address():
        fresh.goto("about:blank")
        fresh.goto(page.evaluate("location.href"))
        fresh.wait_for_selector("[aria-busy=true]", state="detached")
        return fresh.evaluate(_VIEW)

    def wait_for(view):
        page.wait_for_function(f"view => ({_VIEW})() === view", arg=view, polling=50)

    views = [view_at_the_address()]
    for action in actions:
        address = page.evaluate("location.href")
        action()
        page.wait_for_function("address => location.href !== address", arg=address, polling=50)
        views.append(view_at_the_address())
        wait_for(views[-1])
    for step, expected in ((page.go_back, views[-2::-1]), (page.go_forward, views[1:])):
        for view in expected:
            step()
            wait_for(view)
