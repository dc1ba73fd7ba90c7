// The upgrade guide's page. The address says what is shown, and each control only changes the address.

import { LOAD_FAILED, counted, define, element, followAddress, keepPlace, load, query, withQuery } from "./page.js";
import { drawCard, drawItem, quoted, ticked } from "./upgrade-cards.js";
import { between } from "./upgrade-guide.js";
import { concerns, correctionOf, exactRelease, exclusionOf, isOwn, namesIn, nearestRelease } from "./upgrade-names.js";
import { showTicks, tick } from "./upgrade-ticks.js";

const OPEN_UP_TO = 30;

define("signote-upgrade", (page) => {
  const form = page.querySelector("form");
  const { from, to, names: pasted } = form.elements;
  const [status, warnings] = ["[role=status]", "[role=alert]"].map((selector) => page.querySelector(selector));
  const releases = [...from.options].map(({ value }) => value).reverse();
  const defaults = { from: from.value, to: to.value };
  const restore = keepPlace(page);
  let guide, index, upgrade, shown;
  let waiting = "Loading…";

  const warn = (...nodes) => warnings.append(element("p", { className: "sn-callout sn-changed" }, ...nodes));

  /** Sets a picker to the release that the address asks for, and gives its position. */
  function choose(select, fallback) {
    const asked = query(select.name) || fallback;
    const exact = exactRelease(asked.toLowerCase() === "latest" ? page.dataset.latest : asked, releases);
    select.value = exact ?? nearestRelease(asked, releases) ?? "";
    const remedy = select.value
      ? `This goes by the nearest, ${select.value}, and misses anything in between.`
      : "Choose one from the list.";
    if (!exact) warn(`There is no release ${asked} on record. ${remedy}`);
    return releases.indexOf(select.value);
  }

  /** A list of names is kept whole. Of a reader's code, only what concerns the package gets into the address. */
  function pastedNames() {
    const { alias } = page.dataset;
    const all = namesIn(pasted.value, page.dataset);
    const paths = guide.names.flatMap((number) => guide.values[number]);
    const isList = !/[=[(]\s*[^)\s]|\bimport\b/.test(pasted.value);
    const isMeant = (name) => isList || isOwn(name, page.dataset) || exclusionOf(name, upgrade.excluded, alias);
    const known = all.filter((name) => isMeant(name) || paths.some((path) => concerns(name, path, page.dataset)));
    return (known.length ? known : all.slice(0, 1)).join(" ");
  }

  const boxes = () => [...page.querySelectorAll(".sn-steps > li > label > input")];

  function updateTicks() {
    showTicks(upgrade, shown.items, boxes());
    page.querySelector("output").value = `${boxes().filter((box) => box.checked).length} of ${shown.items.length} done`;
  }

  function show(isAction) {
    warnings.replaceChildren();
    const last = choose(to, defaults.to);
    const first = choose(from, query("to") ? releases[Math.max(last - 1, 0)] : defaults.from);
    const isExact = !warnings.hasChildNodes();
    if (first > last && last >= 0) {
      const swap = element("a", { href: withQuery({ from: to.value, to: from.value }) }, "Swap them");
      warn(`${to.value} is older than ${from.value}, and this guide only leads forward. `, swap);
    }
    upgrade = guide && first >= 0 && first < last ? between(guide, first, last) : null;
    for (const part of page.querySelectorAll("[data-result]")) part.hidden = !upgrade;
    if (!guide) return (status.textContent = waiting);
    if (!upgrade) return (status.textContent = first >= 0 && first === last ? "Choose two different releases." : "");

    if (upgrade.target.isYanked) warn(`${to.value} was yanked.`);
    for (const { name } of upgrade.cutOff) warn(`${name} could not be compared with the release before it, so this misses its changes.`);
    if (pastedNames() !== query("names")) pasted.value = query("names");
    status.textContent = summary(upgrade, isExact && !upgrade.cutOff.length);
    shown = filtered(page, upgrade, index);
    draw(page, upgrade, shown);
    updateTicks();
    restore(isAction);
  }

  const go = followAddress(page, show);

  // Each key in a closed picker or in the text box is a change. One stay in a control makes one step for Back.
  let madeInThisStay;
  form.addEventListener("input", ({ target }) => {
    const values = { from: query("from") || from.value, to: query("to") || to.value };
    const url = withQuery({ ...values, [target.name]: target === pasted ? pastedNames() : target.value });
    if (`${url}` === location.href) return;
    go(url, { replace: madeInThisStay === location.href });
    madeInThisStay = target === document.activeElement ? location.href : null;
  });
  for (const type of ["focusout", "pointerdown"]) form.addEventListener(type, () => (madeInThisStay = null));

  page.querySelector(".sn-steps").addEventListener("change", ({ target }) => {
    tick(upgrade, shown.items[boxes().indexOf(target)], target.checked);
    updateTicks();
  });
  addEventListener("storage", () => page.isConnected && upgrade && updateTicks());

  Promise.all([load("upgrade"), load("symbols")])
    .then((data) => ([guide, index] = data), () => (waiting = LOAD_FAILED))
    .then(() => page.isConnected && show());
});

function summary({ old, target, cards, items, comparesApis, excluded }, isExact) {
  const nothing = isExact
    ? `Nothing is known to break${excluded.length ? " in what is covered" : ""}.`
    : `No break is recorded from ${old.name} to ${target.name}, but that may not be the upgrade that you asked for.`;
  const work = items.length ? `${counted(items.length, "thing")} to check.` : nothing;
  if (!comparesApis) return `${work} The API was not recorded for both releases, so this goes by the notes alone.`;
  const hidden = cards.filter((card) => card.section === "hidden").length;
  const unknown = hidden ? ` ${counted(hidden, "symbol")} went out of sight, and could not be compared.` : "";
  return `${counted(cards.length - hidden, "symbol")} changed. ${work}${unknown}`;
}

/** Sets the filters from the address, says what they leave, and gives that. */
function filtered(page, { items, cards, notes, excluded }, index) {
  const [area, names, { alias }] = [query("area"), namesIn(query("names"), page.dataset), page.dataset];
  const parts = (item) => (item.step ? [item.step, ...item.about] : item.about);
  const areas = new Set([area, ...[...items.flatMap(parts), ...cards, ...notes].flatMap((it) => it.areas)].filter(Boolean));
  const options = [...areas].sort((a, b) => a.localeCompare(b)).map((name) => new Option(name, name));
  const select = page.querySelector("[name=area]");
  select.replaceChildren(new Option("All", ""), ...options);
  select.value = area;

  const isInArea = (it) => !area || !it.areas.length || it.areas.includes(area);
  const isAbout = (it, name) => it.parameters?.includes(name) || it.names.some((path) => concerns(name, path, page.dataset));
  const isNamed = (it) => !names.length || names.some((name) => isAbout(it, name));
  const listed = new Set(items.flatMap((item) => item.cards));
  const left = {
    // A step whose claims do not spell out its symbols may concern any name.
    items: items.filter((item) => parts(item).some(isInArea) && (item.step?.isGeneral || parts(item).some(isNamed))),
    cards: cards.filter((card) => !listed.has(card) && isInArea(card) && isNamed(card)),
    notes: notes.filter((note) => isInArea(note) && isNamed(note)),
  };
  const report = page.querySelector(".sn-filtered");
  const unseen = names.filter((name) => exclusionOf(name, excluded, alias));
  report.hidden = !area && !names.length;
  const unknown = names.map((name) => [name, correctionOf(name, index, alias)]).filter(([, meant]) => meant !== null);
  const callout = (...nodes) => report.append(element("span", { className: "sn-callout sn-changed" }, ...nodes));
  const isTelling = !names.length || left.items.length || unknown.length + unseen.length < names.length;
  const hidden = left.cards.filter((card) => card.section === "hidden").length;
  const unsure = hidden ? `, and ${counted(hidden, "symbol")} that could not be compared` : "";
  const others = left.cards.length - hidden;
  const rest = others ? ` It also leaves ${counted(others, "other changed symbol")}.` : "";
  report.replaceChildren(
    isTelling ? `The filter leaves ${left.items.length} of ${counted(items.length, "thing")} to check${unsure}.${rest} ` : "",
    element("a", { href: withQuery({ area: "", names: "" }) }, "Show all"),
  );
  if (unseen.length) {
    callout(...ticked(`This guide says nothing about ${quoted(unseen)}, which the project's changelog does not cover.`));
  }
  for (const [name, meant] of unknown) {
    const href = withQuery({ names: names.map((one) => (one === name ? meant : one)).join(" ") });
    const offer = meant ? [" Did you mean ", element("a", { href }, ...ticked(quoted([meant]))), "?"] : [];
    callout(...ticked(`No release has a public symbol or a parameter ${quoted([name])}.`), ...offer);
  }
  return left;
}

function draw(page, upgrade, { items, cards, notes }) {
  function fill(selector, inner, nodes) {
    const part = page.querySelector(selector);
    part.hidden = !nodes.length;
    part.querySelector(inner).replaceChildren();
    for (const node of nodes) part.querySelector(inner).append(node);
    if (part.matches("details")) {
      part.querySelector("summary .sn-tag").textContent = nodes.length.toLocaleString("en");
      part.open = nodes.length <= OPEN_UP_TO;
    }
  }

  const requirements = [upgrade.old.requirement, upgrade.target.requirement];
  fill(".sn-not-covered", "span", upgrade.excluded.length ? ticked(quoted(upgrade.excluded)) : []);
  fill(".sn-impact", "span", requirements.every(Boolean) ? [requirements.join(" ")] : []);
  fill("[data-part=steps]", "ol", items.map((item) => drawItem(item, upgrade)));
  for (const section of ["hidden", "deprecated", "changed", "added"]) {
    const own = cards.filter((card) => card.section === section);
    fill(`[data-part=${section}]`, ".sn-cards", own.map((card) => drawCard(card, upgrade)));
  }
  fill("[data-part=notes]", "ul", notes.map((note) => element("li", { innerHTML: note.html })));
}
