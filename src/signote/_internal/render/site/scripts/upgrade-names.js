// Reads the names that a reader gives: a release in the address, and symbols in pasted text.

import { findNames } from "./names.js";

const MOST_NUMBERS = 6;
const IMPORT = /^[ \t>]*(?:from +([\w.]+) +)?import +(?:\(([^)]*)\)|([^;\n]*))/gm;
const ASSIGNED = /(?<![\w.])\w+(?= *=[^=])/g;
const ARGUMENT = /(?<![\w.])\w+(?=\s*[,):])(?<=(?<!class \w+)\([^()]*)/g;
const NAME = /\.?[\p{L}_][\p{L}\d_]*(?:\.[\p{L}_][\p{L}\d_]*)*/gu;

const isWithin = (name, owner) => `${name}.`.startsWith(`${owner}.`);

/** Whether a name starts with the package's alias, or with one of the further packages. */
export const isOwn = (name, { alias, others }) => [alias, ...others.split(" ")].some((top) => top && isWithin(name, top));

const spelling = (version) => version.trim().toLowerCase().replace(/^v/, "").replace(/^([\d.]+?)(\.0+)+(?![.\d])/, "$1");

/** The release that a version means: `2.7` and `v2.7.0` are 2.7.0. */
export const exactRelease = (asked, releases) => releases.find((name) => spelling(name) === spelling(asked));

/** Of the releases whose numbers start most like these, the last that is not later, or else the first. Oldest first. */
export function nearestRelease(asked, releases) {
  const spelt = spelling(asked);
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
export function namesIn(text, project) {
  const { package: full, alias } = project;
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
    if (imported && isOwn(imported, project)) return imported + rest;
    if (imported || variables.has(head)) return rest;
    // The `data` in `send(data)` may be a constant of the package, but is hardly its module of that name.
    return passed.has(name) ? `.${name}` : abbreviated(name);
  });
  // A module that the code goes on to use stands only for what is used of it.
  const unused = [...imports.values()].filter((name) => isOwn(name, project) && !used.some((use) => isWithin(use, name)));
  return [...new Set([...unused, ...used])].filter((name) => name && name !== alias);
}

/** A full name concerns what holds it and what it holds. Any other does if it may be that symbol, or lead to it. */
export function concerns(name, path, project) {
  if (isOwn(name, project)) return isWithin(name, path) || isWithin(path, name);
  return `${path}.`.includes(`.${name}.`) || `.${name}.`.includes(`${path.slice(path.lastIndexOf("."))}.`);
}

/** The prefix or glob that leaves the name out, if any. */
export const exclusionOf = (name, excluded, alias) => findNames({ names: {}, excluded }, name, alias).excluded;

/**
 * Null if some release has what the name says, as a symbol or a parameter. Otherwise the nearest name, or else "".
 * Of a name that starts with a dot, the reader's code did not say whether it is the package's.
 */
export function correctionOf(name, index, alias) {
  if (name.startsWith(".") || index.parameters.includes(name) || exclusionOf(name, index.excluded, alias)) return null;
  const all = Object.keys(index.names);
  const starts = name.split(".").map((_, count, parts) => parts.slice(0, count + 1).join("."));
  const isKnown = (start) => all.some((path) => `.${path}`.endsWith(`.${start}`));
  const known = starts.findLast(isKnown);
  // In `ds.batch` the first part is a variable. In `tf.float32.name` the last is the member of a value.
  const isValue = known && !all.some((path) => `.${path}`.includes(`.${known}.`));
  if (known === name || isValue || (!known && /^[a-z_]\w*\./.test(name) && isKnown(name.split(".")[1]))) return null;
  const parameters = name.includes(".") ? [] : index.parameters.map((parameter) => [parameter, parameter]);
  return findNames({ ...index, names: { ...index.names, ...Object.fromEntries(parameters) } }, name, alias).names[0] ?? "";
}
