// What is kept in the learner's browser: one localStorage entry for each board and each answer,
// so that two tabs never overwrite each other's work.

const PREFIX = "mselab/1/";
/** Stands in while storage is blocked or full. @type {Map<string, string>} */
const memory = new Map();

/** @template T @param {(storage: Storage) => T} use @returns {T | undefined} */
function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @type {(key: string) => string | null} */
export const load = (key) => memory.get(key) ?? attempt((storage) => storage.getItem(PREFIX + key)) ?? null;

/** Null removes the entry. Returns whether storage took it. @type {(key: string, text: string | null) => boolean} */
export function save(key, text) {
  const saved = attempt((storage) => {
    if (text === null) storage.removeItem(PREFIX + key);
    else storage.setItem(PREFIX + key, text);
    return true;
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
export const works = () => !memory.size && [save("trial", "1"), save("trial", null)][0];
