// Where a board's values come from when it opens, and where they go after each edit.
import { defaults, read, same, write } from "./link.js";
import { load, save } from "./storage.js";

/** @type {(spec: Spec, key: string) => Values | null} */
function stored(spec, key) {
  try {
    return read(spec, load(key) ?? "");
  } catch {
    return null;
  }
}

/**
 * A link wins over saved edits, which are set aside to be restored.
 * @type {(spec: Spec, key: string) => { values: Values, note: string }}
 */
export function opening(spec, key) {
  const saved = stored(spec, `board/${key}`);
  const query = new URLSearchParams(location.search);
  if (!["v", ...Object.keys(spec.inputs)].some((name) => query.has(name))) {
    return { values: saved ?? defaults(spec), note: "" };
  }
  let values = defaults(spec);
  let note = "";
  try {
    values = read(spec, location.search);
  } catch (error) {
    note = `This link is damaged, so the lesson's own numbers are shown. ${/** @type {Error} */ (error).message}`;
  }
  if (saved && !same(saved, values) && !same(saved, defaults(spec))) save(`aside/${key}`, write(saved));
  return { values, note };
}

/** @type {(spec: Spec, key: string) => Values | null} */
export const setAside = (spec, key) => stored(spec, `aside/${key}`);

/** @type {(key: string) => void} */
export const dropAside = (key) => void save(`aside/${key}`, null);

/** @type {(key: string, values: Values) => void} */
export const keep = (key, values) => void save(`board/${key}`, write(values));

/** Replaces the history entry, so that Back still leaves the page. @type {(values: Values, flags: string) => void} */
export function showInAddressBar(values, flags) {
  const embedding = location.search.slice(1).split("&").filter((pair) => pair.startsWith("embed"));
  const search = `?${[...embedding, flags, write(values)].filter(Boolean).join("&")}`;
  if (search === location.search) return;
  try {
    history.replaceState(history.state, "", search);
  } catch {
    return; // Safari limits how often; the next call catches up.
  }
  // Community Cloud shows the app in a frame, and copies this message to the real address bar.
  if (parent !== window) parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
}
