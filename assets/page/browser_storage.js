// Makes the changes that Python asks for, and lists the saved work for it (app/browser_storage.py).
import { keys, load, save, works } from "../board/storage.js";

/** The changes and commands already carried out. A rerun may ask again before it has heard so. @type {Set<string>} */
export const done = new Set();
let askedToKeep = false;

/** @param {Change[]} changes */
export function apply(changes) {
  for (const { id, key, before, after } of changes) {
    if (done.has(id) || load(key) !== before) continue;
    save(key, after);
    done.add(id);
    if (askedToKeep || !/^(answer|practice)/.test(key)) continue;
    // Otherwise a browser may clear the site's storage when it goes unused.
    askedToKeep = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

/** @param {string[]} kinds */
export function contents(kinds) {
  const wanted = keys().filter((key) => kinds.includes(key.split("/")[0]));
  return { kinds, entries: wanted.map((key) => [key, load(key)]), blocked: !works() };
}
