import { define, followAddress, load, query, withQuery } from "./page.js";

const FOLDS = ".sn-more:has([data-type])";

/** A release's address, made from that of any other. It may end in a slash or in a file's name. */
const releaseLike = (address, name) => address.replace(/[^/]+(?=\/[^/]*$)/, encodeURIComponent(name));

// The list is fetched because writing every release into every page would make the site grow quadratically.
define("signote-picker", async (picker) => {
  const select = picker.querySelector("select");
  const current = select.value;
  const names = await load("releases").catch(() => []);
  if (!names.includes(current)) names.unshift(current);
  select.replaceChildren(...names.map((name) => new Option(name, name, name === current, name === current)));

  function open() {
    if (select.value !== current) location.assign(releaseLike(picker.dataset.href, select.value));
  }

  // A key that is pressed on the closed list changes it at once. That is browsing, and only Enter makes it a choice.
  let isBrowsing = false;
  function browse({ key }) {
    if (key === "Enter") return open();
    isBrowsing = true;
    setTimeout(() => (isBrowsing = false));
  }
  select.addEventListener("keydown", browse);
  select.addEventListener("keypress", browse);
  select.addEventListener("change", () => isBrowsing || open());
  select.addEventListener("blur", () => (select.value = current));
  addEventListener("pageshow", () => (select.value = current));
});

define("signote-filters", (filters) => {
  const form = filters.querySelector("form");
  const { type, area, breaking } = form.elements;

  const isOfType = (dataset) =>
    ["", dataset.type].includes(type.value) ||
    (type.value === "*" && dataset.type !== "-") ||
    (type.value === "breaking" && "breaking" in dataset);
  const isInArea = (dataset) => ["", dataset.area, ...JSON.parse(dataset.areas ?? "[]")].includes(area.value);
  const matches = ({ dataset }) =>
    isOfType(dataset) && isInArea(dataset) && (!breaking.checked || "breaking" in dataset);
  const chosen = () => withQuery({ type: type.value, area: area.value, breaking: breaking.checked && "1" });

  let wasFiltered = false;
  const go = followAddress(filters, () => {
    for (const select of [type, area]) {
      select.value = query(select.name);
      select.selectedIndex = Math.max(select.selectedIndex, 0);
    }
    breaking.checked = query("breaking") !== "";
    const isFiltered = Boolean(type.value || area.value || breaking.checked);
    const { shown, all } = showOnly(matches);
    form.querySelector("output").value = !isFiltered ? "" : shown ? `${shown} of ${all}` : "Nothing matches.";
    if (isFiltered !== wasFiltered) for (const fold of document.querySelectorAll(FOLDS)) fold.open = isFiltered;
    wasFiltered = isFiltered;

    // The address keeps neither a value that this release lacks nor a fragment that is filtered out.
    const url = chosen();
    if (target()?.closest("[hidden]")) url.hash = "";
    history.replaceState(history.state, "", url);
    unfold(target());
  });
  form.addEventListener("change", () => go(chosen()));
});

function showOnly(matches) {
  const items = [...document.querySelectorAll(".sn-section [data-type]")];
  for (const item of items) item.hidden = !matches(item);
  for (const box of document.querySelectorAll(`.sn-section, .sn-group, ${FOLDS}`)) {
    box.hidden = !box.querySelector("[data-type]:not([hidden])");
    if (box.matches(".sn-section")) showHeading(box);
  }
  return { shown: items.filter((item) => !item.hidden).length, all: items.length };
}

/** A section's heading, and its links in the theme's contents and the page's own, come and go with it. */
function showHeading(section) {
  const heading = section.previousElementSibling;
  const linksTo = ({ id }) => `a[href$="#${CSS.escape(id)}"]`;
  const links = `.md-nav--secondary li:has(> ${linksTo(heading)}), .sn-contents ${linksTo(section.firstElementChild)}`;
  for (const node of [heading, ...document.querySelectorAll(links)]) node.hidden = section.hidden;
}

function target() {
  // Unlike decodeURIComponent, this takes a stray `%`.
  return document.getElementById(new URLSearchParams(`id=${location.hash.slice(1)}`).get("id"));
}

function unfold(node) {
  const fold = node?.closest("details:not([open])");
  if (!fold) return;
  fold.open = true;
  node.scrollIntoView();
}
