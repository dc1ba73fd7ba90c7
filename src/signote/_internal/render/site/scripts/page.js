// What the pages' scripts share. They define custom elements, which also come alive under a theme's instant navigation.

const loading = new Map();

/** A file of data. It is found from the page, since one script may serve several projects in turn. */
export function load(name) {
  const url = new URL(`../data/${name}.json`, document.querySelector("link[href$='/signote.css']").href).href;
  if (!loading.has(url)) {
    const request = fetch(url).then((response) => response.json());
    request.catch(() => loading.delete(url));
    loading.set(url, request);
  }
  return loading.get(url);
}

/** A release's address, made from that of any other. It may end in a slash or in a file's name. */
export const releaseLike = (address, name) => address.replace(/[^/]+(?=\/[^/]*$)/, encodeURIComponent(name));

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
