// The `html` in the data was escaped and rendered when the site was built.

import { LOAD_FAILED, counted, define, element, load, query, remember } from "./page.js";

/** A table is a list of [position, value], each value holding until the next. */
const lookUp = (table, position) => table.findLast(([start]) => start <= position)[1];

/** The twin of `Guide.between` in history/upgrade/guide.py. It decides nothing: it reads what was worked out there. */
function between(guide, from, to) {
  const cards = guide.symbols.flatMap((symbol) => {
    const [was, now] = [lookUp(symbol.stateIn, from), lookUp(symbol.stateIn, to)];
    if (was === null || now === null) return [];
    const outcome = symbol.outcomes[lookUp(symbol.net[was], now)];
    return outcome.map((card) => ({ ...card, old: card.old[was], new: card.new[now] }));
  });
  const changed = new Set(cards.flatMap((card) => card.topics));
  const comparesApis = guide.releases[from].hasApi && guide.releases[to].hasApi;
  const entries = [...met(guide, from, to)].filter(
    (entry) => !comparesApis || !entry.canBeUndone || entry.topics.some((topic) => changed.has(topic)),
  );
  const steps = entries.filter((entry) => entry.isStep);
  const explained = new Set(steps.flatMap((step) => step.topics));
  const unexplained = cards.filter((card) => card.breaks.some((about) => !about.some((topic) => explained.has(topic))));
  return { cards, steps, unexplained, notes: entries.filter((entry) => !entry.isStep), comparesApis };
}

function* met(guide, from, to) {
  const [inOld, inNew, arrival] = [builtOn(guide, from), builtOn(guide, to), guide.releases[to].date];
  const known = new Set(guide.entries.filter((entry) => inOld.has(entry.release)).map((entry) => entry.identity));
  for (const entry of guide.entries) {
    const { date } = guide.releases[entry.release];
    const cameLater = !inNew.has(entry.release) && date && arrival && date > arrival;
    if (from < entry.release && entry.release <= to && !cameLater && !known.has(entry.identity)) {
      known.add(entry.identity);
      yield entry;
    }
  }
}

function builtOn(guide, release) {
  const line = new Set();
  for (; release !== null; release = guide.previous[release]) line.add(release);
  return line;
}

define("signote-upgrade", async (page) => {
  const form = page.querySelector("form");
  const status = page.querySelector("[role=status]");
  const { from, to } = form.elements;
  const unknown = [from, to].filter((select) => !choose(select, query(select.name))).map(({ name }) => query(name));
  status.textContent = "Loading…";
  const guide = await load("upgrade").catch(() => null);
  if (!guide) return (status.textContent = LOAD_FAILED);

  function show() {
    const [first, last] = [from, to].map(({ value }) => guide.releases.findIndex(({ name }) => name === value));
    const upgrade = between(guide, first, Math.max(first, last));
    draw(page, upgrade, { old: from.value, new: to.value });
    status.textContent = first < last ? summary(upgrade) : `Choose a release that is later than ${from.value}.`;
  }

  form.addEventListener("change", () => {
    remember({ from: from.value, to: to.value });
    show();
  });
  show();
  if (unknown.length) status.prepend(`There is no release ${unknown.join(" or ")}; this is ${from.value} to ${to.value}. `);
});

function choose(select, name) {
  const option = [...select.options].find(({ value }) => value === name);
  if (option) option.selected = true;
  return option || !name;
}

function summary({ cards, steps, unexplained, comparesApis }) {
  const count = steps.length + unexplained.length;
  const work = count ? `${counted(count, "thing")} to check.` : "Nothing is known to break.";
  if (!comparesApis) return `${work} The API was not recorded for both releases, so this goes by the notes alone.`;
  const hidden = cards.filter((card) => card.section === "hidden").length;
  const unknown = hidden ? ` ${counted(hidden, "symbol")} went out of sight, and could not be compared.` : "";
  return `${counted(cards.length - hidden, "symbol")} changed. ${work}${unknown}`;
}

function draw(page, { cards, steps, unexplained, notes }, releases) {
  const part = (name, selector, nodes) => {
    const section = page.querySelector(`[data-part=${name}]`);
    section.hidden = !nodes.length;
    section.querySelector(selector).replaceChildren();
    for (const node of nodes) section.querySelector(selector).append(node);
    if (section.matches("details")) {
      section.querySelector("summary .sn-tag").textContent = nodes.length.toLocaleString("en");
      section.open = nodes.length <= 30;
    }
  };
  const drawn = (list) => list.map((card) => drawCard(card, releases));
  const box = (list) => element("div", { className: "sn-cards" }, ...drawn(list));

  // A card goes with the first step that is about it, unless it is a step of its own.
  const rest = new Set(cards);
  unexplained.forEach((card) => rest.delete(card));
  const stepBodies = steps.map((step) => {
    const own = [...rest].filter((card) => card.topics.some((topic) => step.topics.includes(topic)));
    own.forEach((card) => rest.delete(card));
    own.sort((a, b) => b.breaks.length - a.breaks.length);
    return element("div", { innerHTML: step.html }, box(own));
  });
  const bodies = [...stepBodies, ...unexplained.map((card) => element("div", {}, box([card])))];
  part("steps", "ol", checklist(page, bodies, `signote ${location.pathname} ${releases.old} ${releases.new}`));
  for (const section of ["hidden", "deprecated", "changed", "added"]) {
    part(section, ".sn-cards", drawn([...rest].filter((card) => card.section === section)));
  }
  part("notes", "ul", notes.map((note) => element("li", { innerHTML: note.html })));
}

function drawCard(card, releases) {
  const node = element("div", { innerHTML: card.html }).firstElementChild;
  for (const side of ["old", "new"]) {
    const row = node.querySelector(`figure .sn-${side}`);
    row.querySelector("small").textContent = releases[side];
    row.querySelector("code").innerHTML = card[side] ?? "";
    if (!card[side] || (side === "old" && card.old === card.new)) row.remove();
    else if (card.old === card.new) row.className = "sn-same";
  }
  return node;
}

/** The ticks are kept in this browser, for this pair of releases. */
function checklist(page, bodies, key) {
  const done = new Set(attempt(() => JSON.parse(localStorage.getItem(key))) ?? []);
  const boxes = bodies.map((body) => {
    const link = body.querySelector(".sn-mention, .sn-name");
    const value = link.getAttribute("href") ?? link.textContent;
    return element("input", { type: "checkbox", ariaLabel: `Done: ${link.textContent}`, value, checked: done.has(value) });
  });
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const count = () => (page.querySelector("output").value = `${ticked().length} of ${boxes.length} done`);
  page.querySelector("ol").onchange = () => {
    attempt(() => localStorage.setItem(key, JSON.stringify(ticked())));
    count();
  };
  count();
  return bodies.map((body, index) => element("li", {}, boxes[index], body));
}

/** A browser may refuse storage, and the checklist then merely forgets. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
