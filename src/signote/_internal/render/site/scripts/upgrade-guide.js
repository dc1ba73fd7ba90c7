// Looks up an upgrade in the compiled guide. The twin of `Guide.between` and `make_checklist` in history/upgrade/.

/** Runs are a first value, and then each position at which another one starts, with that value. */
function inRuns(runs, position) {
  let index = 0;
  while (runs[index + 1] <= position) index += 2;
  return runs[index];
}

/** Gives a function that reads a table of pair_tables.py for two releases, or null if the symbol is the same in both. */
function reader(guide, symbol, from, to) {
  const [was, now] = [inRuns(symbol.stateIn, from), inRuns(symbol.stateIn, to)];
  if (was === null || now === null || was === now) return null;
  return (table) => guide.values[Array.isArray(table) ? inRuns(table[1 + inRuns(table[0], was)], now) : table];
}

function* changedCards(guide, from, to) {
  const way = [...builtOn(guide, to)].filter((release) => release > from && guide.releases[release].hasApi).reverse();
  for (const symbol of guide.symbols) {
    const read = reader(guide, symbol, from, to);
    if (!read) continue;
    const fields = (tables) => Object.fromEntries(Object.entries(tables).map(([name, table]) => [name, read(table)]));

    function happenedIn(line) {
      const holds = (start, end) => reader(guide, symbol, start, end)?.(line.holds);
      const since = way.slice(way.findLastIndex((release) => !holds(from, release)) + 1);
      return since.filter((release, index) => !index || holds(since[index - 1], release)).map((it) => guide.releases[it]);
    }

    for (const { lines: all, ...card } of symbol.cards.filter((card) => read(card.holds))) {
      const lines = all.filter((line) => read(line.holds)).map((line) => ({ ...fields(line), releases: happenedIn(line) }));
      const breaks = lines.filter((line) => line.urgency); // Only what may break has an urgency.
      yield { ...fields(card), lines, breaks, topics: lines.flatMap((line) => line.topics) };
    }
  }
}

function* met(guide, from, to) {
  const [inOld, inNew, arrival] = [builtOn(guide, from), builtOn(guide, to), guide.releases[to].date];
  const known = new Set(guide.entries.filter((entry) => inOld.has(entry.release)).map((entry) => entry.identity));
  for (const entry of guide.entries) {
    const release = guide.releases[entry.release];
    const cameLater = !inNew.has(entry.release) && release.date && arrival && release.date > arrival;
    if (from < entry.release && entry.release <= to && !cameLater && !known.has(entry.identity)) {
      known.add(entry.identity);
      yield { ...entry, release, names: entry.names.flatMap((number) => guide.values[number]) };
    }
  }
}

function builtOn(guide, release) {
  const line = new Set();
  for (; release !== null; release = guide.previous[release]) line.add(release);
  return line;
}

const share = (one, other) => one.topics.some((topic) => other.topics.includes(topic));
const urgencies = (cards) => cards.flatMap((card) => card.breaks.map((line) => line.urgency));

/** A card goes with the last step that is about it. One that breaks and has no step is an item of its own. */
function checklist(steps, cards) {
  const stepOf = new Map(cards.map((card) => [card, steps.findLast((step) => share(card, step))]));
  const noted = steps.map((step) => {
    const about = cards.filter((card) => share(card, step));
    const isElsewhere = (line) =>
      share(line, step) ? line.releases.length > 1 : line.releases.some((release) => release !== step.release);
    return {
      step,
      about,
      cards: about.filter((card) => stepOf.get(card) === step),
      elsewhere: about.filter((card) => card.breaks.some(isElsewhere)),
      urgency: Math.min(step.urgency, ...urgencies(about)),
    };
  });
  const alone = cards
    .filter((card) => card.breaks.length && !stepOf.get(card))
    .map((card) => ({ about: [card], cards: [card], elsewhere: [], urgency: Math.min(...urgencies([card])) }));
  return [...noted, ...alone].sort((a, b) => a.urgency - b.urgency);
}

export function between(guide, from, to) {
  const [old, target] = [guide.releases[from], guide.releases[to]];
  const cards = [...changedCards(guide, from, to)].sort((a, b) => (a.path < b.path ? -1 : 1));
  const changed = new Set(cards.flatMap((card) => card.topics));
  const comparesApis = old.hasApi && target.hasApi;
  const entries = [...met(guide, from, to)].filter(
    (entry) => !comparesApis || !entry.canBeUndone || entry.topics.some((topic) => changed.has(topic)),
  );
  return {
    old,
    target,
    comparesApis,
    cutOff: [...builtOn(guide, to)].filter((it) => it > from).map((it) => guide.releases[it]).filter((it) => it.isCutOff),
    cards,
    items: checklist(entries.filter((entry) => entry.isStep), cards),
    notes: entries.filter((entry) => !entry.isStep),
    excluded: [...new Set([old, target].flatMap((release) => guide.values[release.excluded]))].sort(),
  };
}
