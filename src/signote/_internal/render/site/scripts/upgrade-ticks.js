// The checklist's ticks. This browser keeps them for each starting release, whatever the target and the tab.

const storageKey = ({ name }) => `signote ${location.pathname.replace(/index\.html$/, "")} ${name}`;

/** A browser may refuse storage, and then the ticks last as long as the page. */
const unstored = new Map();

function read(key) {
  try {
    return new Set(unstored.get(key) ?? JSON.parse(localStorage.getItem(key)));
  } catch {
    return new Set();
  }
}

function write(key, values) {
  try {
    if (values.size) localStorage.setItem(key, JSON.stringify([...values]));
    else localStorage.removeItem(key);
  } catch {
    unstored.set(key, values);
  }
}

/** What a tick vouches for. If a later target adds a break to the item, it is only partly done. */
function tasks({ step, cards }) {
  const breaks = cards.flatMap(({ path, breaks }) => breaks.map((line) => [path, line.marked, line.releases.at(-1).name]));
  return [...(step ? [[step.release.name, step.slug]] : []), ...breaks].map((words) => words.join(" "));
}

export function tick({ old }, item, isDone) {
  const done = read(storageKey(old));
  for (const task of tasks(item)) done[isDone ? "add" : "delete"](task);
  write(storageKey(old), done);
}

export function showTicks({ old }, items, boxes) {
  const done = read(storageKey(old));
  boxes.forEach((box, index) => {
    const states = tasks(items[index]).map((task) => done.has(task));
    box.checked = !states.includes(false);
    box.indeterminate = !box.checked && states.includes(true);
  });
}
