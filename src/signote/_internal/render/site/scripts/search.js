// Puts a symbol's changes first when its full name is typed into Material's search box. The theme alone cannot: it takes
// each part of a name for the start of a word, and so ranks `Layout.mesh_proto` above `Layout.mesh`.

import { nameIn } from "./names.js";
import { define, element, load, releaseLike } from "./page.js";

const MOST_CHANGES = 5;
const list = element("ol", { className: "md-search-result__list" });

define("signote-search", (home) => {
  const input = document.querySelector("[data-md-component=search-query]");
  const results = document.querySelector("[data-md-component=search-result]");
  if (!input || !results) return;
  const anyRelease = new URL(home.dataset.href, location).href;
  const changes = () => (home.isConnected ? load("search").catch(() => ({})) : {});

  async function show() {
    const [all, name] = [await changes(), nameIn(input.value, home.dataset)];
    const own = Object.hasOwn(all, name) ? all[name].slice(0, MOST_CHANGES) : [];
    list.replaceChildren(...own.map((change) => drawResult(name, anyRelease, change)));
    results.lastElementChild.before(list);
  }

  // The box outlives the page under instant navigation, so each page's handlers replace the last one's.
  input.onfocus = changes;
  input.oninput = show;
  input.form.onreset = () => list.replaceChildren();
});

function drawResult(name, anyRelease, [release, anchor, words]) {
  const text = [element("h1", {}, `${name} in ${release}`), element("p", {}, words)];
  const article = element("article", { className: "md-search-result__article md-typeset" }, ...text);
  article.dataset.mdScore = Number.MAX_SAFE_INTEGER; // Enter opens the first of the results that score highest.
  const href = `${releaseLike(anyRelease, release)}#${encodeURIComponent(anchor)}`;
  const link = element("a", { className: "md-search-result__link", href, tabIndex: -1 }, article);
  return element("li", { className: "md-search-result__item" }, link);
}
