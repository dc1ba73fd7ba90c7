// Draws the guide's cards and checklist items. What goes into `innerHTML` was escaped when the site was built.

import { breakable, element } from "./page.js";

const PHONE_LINE = 26;
const inlineCode = (name) => element("code", {}, ...(name.length > PHONE_LINE ? breakable(name) : [name]));

/** Plain text with code in backticks, as nodes. */
export const ticked = (text) => text.split("`").map((part, index) => (index % 2 ? inlineCode(part) : part));
export const quoted = (names) => names.map((name) => `\`${name}\``).join(", ");

const parsed = (html) => element("div", { innerHTML: html });
const aside = (...nodes) => element("span", { className: "sn-aside" }, ...nodes);
const parameterName = (node) => node.textContent.match(/^\**([\p{L}\d_]+)/u)?.[1];
const parameters = (code) => [...code.querySelectorAll(":scope > :is(span, mark)")].filter(parameterName);

export function drawItem({ step, cards, elsewhere }, upgrade) {
  const body = parsed(step?.html ?? "");
  if (elsewhere.length) {
    const caveat =
      `The note covers ${step.release.name} alone. Other releases changed ${quoted(elsewhere.map(({ path }) => path))} ` +
      `too, and this guide counts from ${upgrade.old.name}.`;
    body.append(element("p", { className: "sn-muted sn-caveat" }, ...ticked(caveat)));
  }
  const worstFirst = cards.toSorted((a, b) => b.breaks.length - a.breaks.length);
  body.append(element("div", { className: "sn-cards" }, ...worstFirst.map((card) => drawCard(card, upgrade))));
  const title = body.querySelector(".sn-mention, .sn-name").textContent;
  const box = element("input", { type: "checkbox", ariaLabel: `Done: ${title}` });
  return element("li", {}, element("label", {}, box), body);
}

export function drawCard(card, { old, target }) {
  const marked = card.lines.flatMap((line) => [line.marked, line.to]);
  const [before, after] = [card.old, card.new].map((html) => html && drawSignature(html, marked));
  const rows = card.old === card.new ? [["same", target, after]] : [["old", old, before], ["new", target, after]];
  const figure = element("figure");
  for (const [side, { name }, code] of rows) {
    if (code) figure.append(element("p", { className: `sn-${side}` }, element("small", {}, name), code));
  }
  if (card.isLong) figure.append(element("details", { className: "sn-unfold" }, element("summary", {}, "All parameters")));

  const lines = [...card.breaks, ...card.lines.filter((line) => !line.urgency)];
  const list = element("ul", {}, ...lines.map((line) => drawLine(line, lines, after)));
  const header = element("header", {}, parsed(card.link).firstElementChild, " ", list);
  return element("div", { className: `sn-card sn-is-${card.section}${card.breaks.length ? " sn-to-check" : ""}` }, header, figure);
}

function drawSignature(html, marked) {
  const code = element("code", { innerHTML: html });
  for (const span of parameters(code)) {
    if (marked.includes(parameterName(span))) span.replaceWith(element("mark", {}, ...span.childNodes));
  }
  return code;
}

function drawLine(line, lines, signature) {
  const parts = [
    element("span", {}, ...ticked(line.text.replace("{to}", line.to))),
    element("span", { className: "sn-tag" }, listed(line.releases)),
  ];
  // Parameters that went in together shift the same ones.
  const isRepeated = line.shifted && line !== lines.findLast((other) => other.detail === line.detail);
  if (line.detail && !isRepeated) {
    const position = line.shifted && parameters(signature).map(parameterName).indexOf(line.shifted) + 1;
    parts.push(aside(...ticked(line.detail.replace("{position}", position))));
    parts.at(-1).classList.toggle("sn-warning", Boolean(line.isBreaking));
  }
  if (line.caution) parts.push(aside(...ticked(line.caution)));
  if (line.replacement) parts.push(aside("use ", ...parsed(line.replacement).childNodes));
  if (line.removal) parts.push(aside(`to be removed in ${line.removal}`));
  const className = line.urgency && lines.length > 1 ? (line.isBreaking ? "sn-removed" : "sn-changed") : "";
  return element("li", { className }, ...parts.flatMap((part) => [part, " "]));
}

function listed(releases) {
  const names = releases.map(({ when }) => when);
  return names.length > 2 ? `${names.length} releases, ${names[0]} to ${names.at(-1)}` : names.join(" and ");
}
