// The timelines in the data were escaped and rendered when the site was built.

import { LOAD_FAILED, address, counted, define, element, load, query, remember } from "./page.js";

const MOST_MATCHES = 30;

define("signote-symbols", (page) => {
  const input = page.querySelector("input");
  const status = page.querySelector("[role=status]");
  const [list, timeline, examples] = [".sn-matches", ".sn-timeline", ".sn-examples"].map((s) => page.querySelector(s));
  const { package: full, alias } = page.dataset;

  async function show(isChosen) {
    const typed = input.value;
    const text = `${typed.trim().replace(/\(\)$/, "")}.`;
    const name = (text.startsWith(`${full}.`) ? alias + text.slice(full.length) : text).slice(0, -1);
    const { names, perFile } = await load("symbols");
    const matches = name ? search(Object.keys(names), name) : [];
    const exact = [name, `${alias}.${name}`].find((candidate) => Object.hasOwn(names, candidate));
    const chosen = isChosen ? (exact ?? (matches.length === 1 ? matches[0] : null)) : null;
    const html = chosen && (await load(`symbols-${Math.floor(names[chosen] / perFile)}`))[names[chosen] % perFile];
    if (typed !== input.value) return;

    timeline.innerHTML = html ?? "";
    list.replaceChildren(...(chosen ? [] : matches.slice(0, MOST_MATCHES).map(drawMatch)));
    if (examples) examples.hidden = Boolean(name);
    status.textContent = chosen ? whereItLed(chosen, timeline) : name && howMany(matches);
  }

  function update(isChosen) {
    show(isChosen).catch(() => (status.textContent = LOAD_FAILED));
  }

  input.addEventListener("input", () => update(false));
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    remember({ name: input.value.trim() });
    update(true);
  });

  function followAddress() {
    input.value = query("name");
    update(true);
  }

  // A theme's instant navigation ignores a link that differs from this page's address in its query alone.
  page.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (link?.pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    history.pushState(null, "", link.href);
    followAddress();
    timeline.focus();
  });
  addEventListener("popstate", () => page.isConnected && followAddress());
  input.value = query("name") || input.value;
  if (input.value) update(true);
});

/** Whole last names come first, then those that start with the text, then the shortest. */
function search(names, text) {
  const needle = text.toLowerCase();
  const score = (name) => (`.${name}`.endsWith(`.${needle}`) ? 0 : name.includes(`.${needle}`) ? 1 : 2);
  return names
    .filter((name) => name.toLowerCase().includes(needle))
    .map((name) => ({ name, score: score(name.toLowerCase()) }))
    .sort((a, b) => a.score - b.score || a.name.length - b.name.length)
    .map(({ name }) => name);
}

function drawMatch(name) {
  const cut = name.lastIndexOf(".") + 1;
  const link = { className: "sn-name", href: address(`symbols/?name=${encodeURIComponent(name)}`) };
  return element("li", {}, element("a", link, name.slice(0, cut), element("b", {}, name.slice(cut))));
}

function howMany(matches) {
  if (!matches.length) return "No release has a public symbol of that name.";
  return counted(matches.length, "name") + (matches.length > MOST_MATCHES ? `; these are the first ${MOST_MATCHES}.` : "");
}

function whereItLed(name, timeline) {
  const path = timeline.querySelector("h2").textContent;
  return path === name ? "" : `${name} is another name for ${path}.`;
}
