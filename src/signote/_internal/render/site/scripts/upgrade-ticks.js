// The checklist's ticks. This browser keeps them for each starting release, whatever the target and the tab.

import { element } from "./page.js";

const storageKey = (...releases) =>
  ["signote", location.pathname.replace(/index\.html$/, ""), ...releases.map(({ name }) => name)].join(" ");

/** A browser may refuse storage, and then the ticks last as long as the page. */
const unstored = new Map();

function read(key) {
  try {
    return new Set(unstored.get(key) ?? JSON.parse(localStorage.getItem(key)));
  } catch {
    return new Set();
  }
}

function write(key, values) {
  try {
    if (values.size) localStorage.setItem(key, JSON.stringify([...values]));
    else localStorage.removeItem(key);
  } catch {
    unstored.set(key, values);
  }
}

/** What a tick vouches for. If a later target adds a break to the item, it is only partly done. */
function tasks({ step, cards }) {
  const breaks = cards.flatMap(({ path, breaks }) => breaks.map((line) => [path, line.marked, line.releases.at(-1).name]));
  return [...(step ? [[step.release.name, step.slug]] : []), ...breaks].map((words) => words.join(" "));
}

export function tick({ old }, item, isDone) {
  const done = read(storageKey(old));
  for (const task of tasks(item)) done[isDone ? "add" : "delete"](task);
  write(storageKey(old), done);
}

export function showTicks({ old }, items, boxes) {
  const done = read(storageKey(old));
  boxes.forEach((box, index) => {
    const states = tasks(items[index]).map((task) => done.has(task));
    box.checked = !states.includes(false);
    box.indeterminate = !box.checked && states.includes(true);
  });
}

/** signote 0.1.0 kept ticks for each pair of releases, under the address of the note or the symbol. */
export function adoptOldTicks(upgrade) {
  const key = storageKey(upgrade.old, upgrade.target);
  const done = read(key);
  if (!done.size) return;
  const isDone = (html) => done.has(element("div", { innerHTML: html }).querySelector("a")?.getAttribute("href"));
  for (const item of upgrade.items) {
    const step = item.step && isDone(item.step.html) ? item.step : null;
    const cards = item.cards.filter((card) => isDone(card.link) || (step && !item.elsewhere.includes(card)));
    tick(upgrade, { step, cards }, true);
  }
  write(key, new Set());
}
