// Reads the names that a reader gives: a release in the address, and symbols in pasted text.

import { findNames } from "./names.js";

const MOST_NUMBERS = 6;
const IMPORT = /^[ \t>]*(?:from +([\w.]+) +)?import +(?:\(([^)]*)\)|([^;\n]*))/gm;
const ASSIGNED = /(?<![\w.])\w+(?= *=[^=])/g;
const ARGUMENT = /(?<![\w.])\w+(?=\s*[,):])(?<=(?<!class \w+)\([^()]*)/g;
const NAME = /\.?[\p{L}_][\p{L}\d_]*(?:\.[\p{L}_][\p{L}\d_]*)*/gu;

const isWithin = (name, owner) => `${name}.`.startsWith(`${owner}.`);

/** Of the releases whose numbers start most like these, the last that is not later, or else the first. Oldest first. */
export function nearestRelease(asked, releases) {
  const spelt = asked.trim().toLowerCase().replace(/^v/, "");
  if (releases.includes(spelt)) return spelt;
  if (spelt === "unreleased") return releases.at(-1);
  const number = (name, place) => Number(name.match(/^[\d.]*/)[0].split(".")[place] || (place ? 0 : NaN));
  let found;
  let alike = releases.filter((name) => number(name, 0) === number(spelt, 0));
  for (let place = 1; place < MOST_NUMBERS && alike.length; place++) {
    found = alike.findLast((name) => number(name, place) <= number(spelt, place)) ?? alike[0];
    alike = alike.filter((name) => number(name, place) === number(spelt, place));
  }
  return found;
}

/** A name starts with `alias` where the text leads it to the package, and with a dot if what holds it is unknown. */
export function namesIn(text, { package: full, alias }) {
  const abbreviated = (name) => (isWithin(name, full) ? alias + name.slice(full.length) : name);
  const imports = new Map();
  const code = text.replace(/#.*/g, "").replace(/\\\n/g, " ").replace(IMPORT, (_, module, wrapped, plain) => {
    for (const [, name, local] of (wrapped ?? plain).matchAll(/([\w.]+)(?:\s+as\s+(\w+))?/g)) {
      imports.set(local ?? name, abbreviated(module ? `${module}.${name}` : name));
    }
    return "";
  });
  const [variables, passed] = [ASSIGNED, ARGUMENT].map((pattern) => new Set(code.match(pattern)));
  const used = (code.match(NAME) ?? []).map((name) => {
    const [head] = name.split(".");
    const [rest, imported] = [name.slice(head.length), imports.get(head)];
    if (imported && isWithin(imported, alias)) return imported + rest;
    if (imported || variables.has(head)) return rest;
    // The `data` in `send(data)` may be a constant of the package, but is hardly its module of that name.
    return passed.has(name) ? `.${name}` : abbreviated(name);
  });
  // A module that the code goes on to use stands only for what is used of it.
  const unused = [...imports.values()].filter((name) => isWithin(name, alias) && !used.some((use) => isWithin(use, name)));
  return [...new Set([...unused, ...used])].filter((name) => name && name !== alias);
}

/** A full name concerns what holds it and what it holds. Any other does if it may be that symbol, or lead to it. */
export function concerns(name, path, alias) {
  if (isWithin(name, alias)) return isWithin(name, path) || isWithin(path, name);
  return `${path}.`.includes(`.${name}.`) || `.${name}.`.includes(`${path.slice(path.lastIndexOf("."))}.`);
}

/** The prefix or glob that leaves the name out, if any. */
export const exclusionOf = (name, excluded, alias) => findNames({ names: {}, excluded }, name, alias).excluded;
