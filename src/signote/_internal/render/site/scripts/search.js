// Puts a symbol's changes first when its full name is typed into Material's search box. The theme alone cannot: it takes
// each part of a name for the start of a word, and so ranks `Layout.mesh_proto` above `Layout.mesh`.
// This one script serves every page of the site, and every project.

import { nameIn } from "./names.js";
import { element, load } from "./page.js";

const TOP = new URL("../", import.meta.url);
const input = document.querySelector("[data-md-component=search-query]");
const results = document.querySelector("[data-md-component=search-result]");

if (input && results && !results.querySelector(".sn-results")) {
  const themes = results.lastElementChild;
  const list = element("ol", { className: "md-search-result__list sn-results" });
  themes.before(list);

  async function show() {
    const typed = input.value;
    const found = await Promise.all((await projects()).map((project) => resultsIn(project, typed, themes)));
    if (typed === input.value) list.replaceChildren(...found.flat().map(drawResult));
  }

  input.addEventListener("focus", projects);
  input.addEventListener("input", show);
  input.form.addEventListener("reset", () => list.replaceChildren());
  new MutationObserver(show).observe(themes, { childList: true });
  // On a phone the theme pins the page while the box is open, and afterwards scrolls back to where it was.
  results.addEventListener("click", ({ target }) => {
    if (!target.closest("a")) return;
    document.body.removeAttribute("data-md-scrolllock");
    document.body.style.top = "";
    document.querySelector("[data-md-toggle=search]:checked")?.click();
  });
}

function projects() {
  return load("search", TOP).catch(() => []);
}

/** The address, title and words of each result: the site's own reference, the notes and changes, and the history. */
async function resultsIn(project, typed, themes) {
  const home = new URL(project.folder, TOP);
  const page = (folder, rest) => new URL(`${encodeURIComponent(folder)}/${project.file}${rest}`, home);
  const lower = (text) => text.toLowerCase();
  const name = nameIn(lower(typed), { package: lower(project.package), alias: lower(project.alias) });
  if (!name.includes(".")) return [];
  const exact = nameIn(typed, project);
  const rows = Object.hasOwn(project.names, name) ? [...project.names[name]] : [];
  rows.sort(([one], [other]) => (other === exact) - (one === exact));
  const told = rows.map(([spelt, release, anchor, words]) => [
    page(release, `#${encodeURIComponent(anchor)}`),
    `${spelt} in ${release}`,
    words,
  ]);
  const isNeeded = !told.length && name.startsWith(`${lower(project.alias)}.`);
  const { names = {} } = isNeeded ? await load("symbols", home).catch(() => ({})) : {};
  const history = Object.keys(names)
    .filter((known) => lower(known) === name)
    .map((known) => [page("symbols", `?name=${encodeURIComponent(known)}`), known, "Its history"]);
  const full = `#${lower(project.package)}${name.slice(project.alias.length)}`;
  const reference = [...themes.querySelectorAll("a[href]")].find(({ hash }) => lower(hash) === full);
  return [...(reference ? [[reference.href, reference.hash.slice(1), "Reference"]] : []), ...told, ...history];
}

function drawResult([href, title, words]) {
  const text = [element("h1", {}, title), element("p", {}, words)];
  const article = element("article", { className: "md-search-result__article md-typeset" }, ...text);
  article.dataset.mdScore = Number.MAX_SAFE_INTEGER; // Enter opens the first of the results that score highest.
  const link = element("a", { className: "md-search-result__link", href, tabIndex: -1 }, article);
  return element("li", { className: "md-search-result__item" }, link);
}
