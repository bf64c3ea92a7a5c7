// Where a board's values come from when it opens, and where they go after each edit.
import { defaults, read, same, write } from "./link.js";
import { load, save } from "./storage.js";

const MOST_ASIDE = 10;

/**
 * A link wins over saved edits, and so does an edit in another tab. What loses is set aside to be
 * restored: one link a line, the latest first.
 */
export class Keeping {
  /** @param {Spec} spec @param {string} key */
  constructor(spec, key) {
    this.spec = spec;
    this.keys = { board: `board/${key}`, aside: `aside/${key}` };
    /** What storage held when this tab last looked. */
    this.seen = load(this.keys.board);
  }

  /** @returns {{ values: Values, note: string }} */
  open() {
    const query = new URLSearchParams(location.search);
    let values = defaults(this.spec);
    if (!["v", ...Object.keys(values)].some((name) => query.has(name))) return { values: this.parse(this.seen) ?? values, note: "" };
    let note = "";
    try {
      values = read(this.spec, location.search.slice(1));
    } catch (error) {
      note = `This link is damaged, so the lesson's own numbers are shown. ${/** @type {Error} */ (error).message}`;
    }
    this.setAside(this.seen, values);
    return { values, note };
  }

  /** @param {Values} values */
  keep(values) {
    const stored = load(this.keys.board);
    if (stored !== this.seen) this.setAside(stored, values);
    save(this.keys.board, (this.seen = write(values)));
  }

  /** What is set aside, other than `values`. @param {Values} values */
  earlier(values) {
    const all = (load(this.keys.aside) ?? "").split("\n").map((link) => this.parse(link));
    return all.filter((other) => other !== null).filter((other) => !alike(other, values));
  }

  /** Take back the latest of them. @param {Values} values @returns {Values | undefined} */
  restore(values) {
    const [latest, ...rest] = this.earlier(values);
    save(this.keys.aside, rest.map(write).join("\n") || null);
    return latest;
  }

  /** @param {string | null} link @param {Values} winner */
  setAside(link, winner) {
    const values = this.parse(link);
    if (!values || alike(values, winner) || alike(values, defaults(this.spec))) return;
    save(this.keys.aside, [values, ...this.earlier(values)].slice(0, MOST_ASIDE).map(write).join("\n"));
  }

  /** @param {string | null} link */
  parse(link) {
    try {
      return link ? read(this.spec, link) : null;
    } catch {
      return null;
    }
  }
}

/** Looking at another view is not work to be kept. @type {(a: Values, b: Values) => boolean} */
const alike = (a, b) => same(a, b, Object.keys(a).filter((name) => name !== "view"));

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
