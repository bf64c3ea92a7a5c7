// What is kept in the learner's browser: one localStorage entry for each board and each answer,
// so that two tabs never overwrite each other's work.

const PREFIX = "mselab/1/";
/** When "Start over" was last pressed. It is outside the prefix, since it outlives the clearing. */
const CLEARED = "cleared/mselab";
/** Holds `tab/` entries, and stands in while storage is blocked or full. @type {Map<string, string>} */
const memory = new Map();
/** @type {(key: string) => boolean} */
const forThisTab = (key) => key.startsWith("tab/");

/** @template T @param {(storage: Storage) => T} use @returns {T | undefined} */
function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const lastClearing = () => attempt((storage) => storage.getItem(CLEARED)) ?? "";
const clearingAtLoad = lastClearing();
/** For a history entry whose address holds a learner's work. */
export const historyMark = { clearing: clearingAtLoad };

/** @type {(key: string) => string | null} */
export const load = (key) => memory.get(key) ?? attempt((storage) => storage.getItem(PREFIX + key)) ?? null;

/** Null removes the entry. Returns whether storage took it. @type {(key: string, text: string | null) => boolean} */
export function save(key, text) {
  if (lastClearing() !== clearingAtLoad) return false; // this tab still holds the last learner's work
  const saved = attempt((storage) => {
    if (text === null) storage.removeItem(PREFIX + key);
    else if (!forThisTab(key)) storage.setItem(PREFIX + key, text);
    return !forThisTab(key);
  });
  if (saved || text === null) memory.delete(key);
  else memory.set(key, text);
  return Boolean(saved);
}

/** @type {() => string[]} */
export function keys() {
  const ours = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...ours.map((key) => key.slice(PREFIX.length)), ...memory.keys()])].sort();
}

/** @type {() => boolean} */
export const works = () => [...memory.keys()].every(forThisTab) && [save("trial", "1"), save("trial", null)][0];

/** Clear everything. Each open tab then reloads, which gives it a new session on the server too. */
export function startOver() {
  for (const key of keys()) save(key, null); // first, to make room in a storage that is full
  attempt((storage) => storage.setItem(CLEARED, `${Date.now()}`));
  location.reload();
}

function forgetClearedWork() {
  const cleared = lastClearing();
  const inAddress = (history.state?.clearing ?? cleared) !== cleared;
  if (inAddress) history.replaceState(null, "", location.pathname + (/[?&]embed=true/.test(location.search) ? "?embed=true" : ""));
  if (inAddress || cleared !== clearingAtLoad) location.reload();
}

forgetClearedWork();
// The Back button, another tab, and a page that the browser had put to sleep.
for (const type of ["popstate", "storage", "pageshow", "visibilitychange"]) addEventListener(type, forgetClearedWork);
