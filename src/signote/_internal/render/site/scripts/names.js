// Finds the symbols that a reader means.

const MOST_GUESSES = 12;
const LEAST_LIKENESS = 0.55;

/**
 * The dotted name in `Dataset random`, or in a pasted `x = tf.abs(y)`, as `name_in` in history/timeline.py finds it.
 * It starts with the package's alias, as the names in the data do.
 */
export function nameIn(typed, { package: full, alias }) {
  const callee = typed.split("(")[0].replace(/.*=|\b(await|return|with)\s/g, "");
  const name = (callee.match(/[\p{L}\p{N}_]+/gu) ?? []).join(".");
  return `${name}.`.startsWith(`${full}.`) ? alias + name.slice(full.length) : name;
}

/**
 * The `names` that match, best first and one for each symbol. `certain` is the only one that ends in the name.
 * Where nothing matches, `excluded` is the pattern that leaves the name out, or else the names are a guess.
 */
export function findNames(index, name, alias) {
  if (!name) return { names: [] };
  const [all, needle] = [Object.keys(index.names), name.toLowerCase()];
  const best = (score) => ranked(index, all, (candidate) => score(candidate.toLowerCase(), needle));
  const leavesOut = (path) => index.excluded.find((pattern) => isWithin(path, pattern));
  const isFull = Object.hasOwn(index.names, name);

  const names = isFull || !leavesOut(name) ? best(asWritten) : [];
  const excluded = !names.length && (leavesOut(name) ?? leavesOut(`${alias}.${name}`));
  if (excluded) return { names, excluded };
  if (!names.length) return { names: best(loosely).slice(0, MOST_GUESSES), isGuess: true };
  const whole = names.filter((one) => `.${one.toLowerCase()}`.endsWith(`.${needle}`));
  return { names, certain: isFull ? name : whole.length === 1 && whole[0] };
}

function ranked(index, names, score) {
  const seen = new Set();
  return names
    .map((name) => ({ name, score: score(name) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.name.length - b.name.length)
    .map(({ name }) => name)
    .filter((name) => !seen.has(index.names[name]) && seen.add(index.names[name]));
}

/** Whole last names come first, then those that start with the text. */
const asWritten = (name, text) => `.${name}`.endsWith(`.${text}`) + `.${name}`.includes(`.${text}`) + name.includes(text);

/** `ds.map` may be any `map`, and `embedding.config` anything that has both words. */
function loosely(name, text) {
  const words = text.split(".");
  return likeness(name, text) + name.endsWith(`.${words.at(-1)}`) / 2 + words.every((word) => name.includes(word)) / 4;
}

/** The share of pairs of letters that the text has in common with the end of the name. */
function likeness(name, text) {
  const pairs = (word) => new Set(Array.from(`${word}.`, (letter, at) => (word[at - 1] ?? ".") + letter));
  const [own, typed] = [pairs(name.split(".").slice(-text.split(".").length).join(".")), pairs(text)];
  const share = (2 * [...own].filter((pair) => typed.has(pair)).length) / (own.size + typed.size);
  return share < LEAST_LIKENESS ? 0 : share;
}

/** As `is_excluded` in api/paths.py: a dotted prefix or a glob, which holds all that is below it. */
function isWithin(path, pattern) {
  const glob = { ".": "\\.", "*": ".*", "?": ".", "[!": "[^" };
  return RegExp(`^${pattern.replace(/[.*?]|\[!/g, (sign) => glob[sign])}(\\.|$)`).test(path);
}
