// What the pages' scripts share. They define custom elements, which also come alive under a theme's instant navigation.

const loading = new Map();

/** A file of data. It is found from the page, since one script may serve several projects in turn. */
export function load(name, home = new URL("../", document.querySelector("link[href$='/signote.css']").href)) {
  const url = new URL(`data/${name}.json`, home).href;
  if (!loading.has(url)) {
    const request = fetch(url).then((response) => response.json());
    request.catch(() => loading.delete(url));
    loading.set(url, request);
  }
  return loading.get(url);
}

export const LOAD_FAILED = "The data could not be loaded. Reload the page to try again.";

export const query = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** This page's address with other values in its query. Empty values are left out of it. */
export function withQuery(values) {
  const url = new URL(location);
  for (const [name, value] of Object.entries(values)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

/**
 * Keeps a view and its address in step. `show` draws what the address says, controls included: now, on Back and
 * Forward, and after a link to another view of the page. A reader's action calls the `go(url)` that is returned, which
 * calls `show(true)`.
 */
export function followAddress(page, show) {
  const { pathname } = location;
  const isShown = () => page.isConnected && location.pathname === pathname;

  function go(url, { replace = false } = {}) {
    if (`${url}` !== location.href) history[replace ? "replaceState" : "pushState"](null, "", url);
    return show(true);
  }

  // Otherwise the browser would fill in the controls from its own memory, after `show`.
  for (const form of page.querySelectorAll("form")) form.autocomplete = "off";
  addEventListener("popstate", () => isShown() && show());
  // A theme's instant navigation ignores a link that differs from this page's address in its query alone.
  addEventListener("click", (event) => {
    const link = isShown() && event.target.closest(".sn a");
    const isOtherView = link?.origin === location.origin && samePage(link.pathname, pathname) && !link.hash;
    if (!isOtherView || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    go(new URL(pathname + link.search, location));
  }, { capture: true });
  show();
  return go;
}

/**
 * Remembers how far the page is scrolled and which of its parts are open, for each step in the browser's history. The
 * browser cannot, since the content is drawn later. The function that is returned puts both back, once it is drawn.
 */
export function keepPlace(page) {
  const { pathname } = location;
  const key = () => `signote ${globalThis.navigation?.currentEntry?.key} ${location.href}`;
  const folds = () => [...page.querySelectorAll("details")];
  let drawn;

  function save() {
    if (!page.isConnected || location.pathname !== pathname || drawn !== key()) return;
    try {
      sessionStorage.setItem(drawn, JSON.stringify([scrollY, folds().map(({ open }) => open)]));
    } catch {} // A browser may refuse storage.
  }
  addEventListener("scroll", save, { passive: true });
  page.addEventListener("toggle", save, { capture: true });

  return (isAction) => {
    drawn = key();
    if (isAction) return save();
    try {
      const [top, open] = JSON.parse(sessionStorage.getItem(drawn));
      folds().forEach((fold, index) => (fold.open = open[index]));
      scrollTo({ top, behavior: "instant" });
    } catch {} // Nothing is stored.
  };
}

const samePage = (one, other) => one.replace(/index\.html$/, "") === other.replace(/index\.html$/, "");

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** The nodes of a name that may wrap between its words. */
export const breakable = (name) => name.split(/(?<=[._])(?=[^_])/).flatMap((word) => [element("wbr"), word]);

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function define(tag, start) {
  if (customElements.get(tag)) return;
  customElements.define(tag, class extends HTMLElement {
    connectedCallback() {
      start(this);
    }
  });
}
