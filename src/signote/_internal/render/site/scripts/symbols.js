// `?name=` is a name to open, and `?typed=` one that is still being typed.
// The timelines in the data were escaped and rendered when the site was built.

import { findNames, nameIn } from "./names.js";
import { LOAD_FAILED, breakable, counted, define, element, followAddress, keepPlace, load, query, withQuery } from "./page.js";

const MOST_MATCHES = 30;

define("signote-symbols", (page) => {
  const input = page.querySelector("input");
  const status = page.querySelector("[role=status]");
  const [list, timeline, examples] = [".sn-matches", ".sn-timeline", ".sn-examples"].map((s) => page.querySelector(s));
  const restore = keepPlace(page);
  let pageTitle, draft;

  async function show(isAction) {
    const { search } = location;
    timeline.ariaBusy = true;
    input.value = query("name") || query("typed");
    const name = nameIn(input.value, page.dataset);
    const index = await load("symbols");
    const found = findNames(index, name, page.dataset.alias);
    const chosen = query("name") && found.certain;
    const number = chosen && index.names[chosen];
    const file = chosen && (await load(`symbols-${Math.floor(number / index.perFile)}`));
    const html = file && file.timelines[number % index.perFile].map((piece) => file.pieces[piece]).join("");
    if (search !== location.search || !page.isConnected) return;

    timeline.ariaBusy = false;
    timeline.innerHTML = html || "";
    list.replaceChildren(...(chosen ? [] : found.names.slice(0, MOST_MATCHES).map(drawMatch)));
    if (examples) examples.hidden = Boolean(name);
    const heading = timeline.querySelector("h2");
    status.textContent = chosen ? whereItLed(chosen, heading.textContent) : name && describe(found, name);
    pageTitle ??= document.title;
    document.title = chosen ? `${heading.textContent} - ${pageTitle}` : pageTitle;
    restore(isAction);
    if (chosen && isAction) {
      if (document.activeElement !== input) heading.focus({ preventScroll: true });
      heading.scrollIntoView({ block: "nearest" });
    }
  }

  // What was typed while this script was loading stays.
  if (input.value && !location.search) history.replaceState(history.state, "", withQuery({ typed: input.value }));
  const go = followAddress(page, (isAction) => show(isAction).catch(() => (status.textContent = LOAD_FAILED)));

  // One look-up is one step in the browser's history, however many keys it takes.
  const ask = (values) => go(withQuery(values), { replace: location.href === draft });
  input.addEventListener("input", () => {
    ask({ name: "", typed: input.value });
    draft = location.href;
  });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask({ name: input.value.trim(), typed: "" });
    draft = null;
  });

  page.addEventListener("keydown", (event) => {
    const stops = [input, ...page.querySelectorAll(":not([hidden]) > .sn-matches a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !stops.includes(event.target)) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  });
});

function drawMatch(name) {
  const cut = name.lastIndexOf(".") + 1;
  const link = { className: "sn-name", href: `?name=${encodeURIComponent(name)}` };
  const last = element("b", {}, ...breakable(name.slice(cut)));
  return element("li", {}, element("a", link, ...breakable(name.slice(0, cut)), last));
}

function describe({ names, isGuess, excluded }, name) {
  if (excluded) return `${name} is not covered: nothing is recorded about ${excluded}.`;
  if (isGuess) return `No release has a public symbol of that name.${names.length ? " Did you mean:" : ""}`;
  return counted(names.length, "symbol") + (names.length > MOST_MATCHES ? `; these are the first ${MOST_MATCHES}.` : "");
}

const whereItLed = (name, path) => (path === name ? "" : `${name} is another name for ${path}.`);
