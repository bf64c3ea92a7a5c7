// Where a board's values come from when it opens, and where they go after each edit.
import { currentQuery, setQuery } from "./address.js";
import { say } from "./language.js";
import { defaults, read, same, write } from "./link.js";
import { historyMark, load, save } from "./storage.js";

/**
 * A link wins over saved edits, and so does an edit in another tab. What loses is set aside to be
 * restored: one link a line, the latest first.
 */
export class SavedValues {
  /** @param {Spec} spec @param {BoardData} data */
  constructor(spec, { storageKey, inAddress, link }) {
    this.spec = spec;
    this.storageKey = storageKey;
    this.asideKey = inAddress ? storageKey.replace(/^board/, "aside") : "";
    this.inAddress = inAddress;
    this.start = inAddress ? defaults(spec) : read(spec, link);
    this.page = this.currentPage();
    /** What storage held when this tab last looked. */
    this.seen = load(storageKey);
  }

  /** @returns {{ values: Values, note: string }} */
  open() {
    if (!this.inAddress || !this.addressHas(["v", ...Object.keys(this.start)])) return { values: this.parse(this.seen) ?? this.start, note: "" };
    let [values, note] = [this.start, ""];
    try {
      values = read(this.spec, currentQuery());
    } catch (error) {
      note = say("damaged", { problem: /** @type {Error} */ (error).message });
    }
    this.setAside(this.seen, values);
    return { values, note };
  }

  /** @param {Values} values */
  store(values) {
    if (!this.storageKey) return;
    const stored = load(this.storageKey);
    if (stored !== this.seen) this.setAside(stored, values);
    save(this.storageKey, (this.seen = write(values)));
  }

  /** Replaces the history entry, so that Back still leaves the page. @param {Values} values */
  showInAddress(values) {
    const ours = ["explore", "v", ...Object.keys(values)];
    // After a click that leads elsewhere, the board lingers for a moment under the new address.
    if (!this.inAddress || this.currentPage() !== this.page || !this.addressHas(ours)) return;
    const others = [...new URLSearchParams(currentQuery())].filter(([name, text]) => text && !ours.includes(name));
    setQuery(`${new URLSearchParams(others)}&${write(values)}`, "replaceState", historyMark);
  }

  currentPage() {
    return `${location.pathname} ${this.addressHas(["present"])} ${new URLSearchParams(location.search).get("example")}`;
  }

  /** @param {string[]} names */
  addressHas(names) {
    const query = new URLSearchParams(location.search);
    return names.some((name) => query.has(name));
  }

  /** What is set aside, other than `values`. @param {Values} values */
  earlier(values) {
    const all = (load(this.asideKey) ?? "").split("\n").map((link) => this.parse(link));
    return all.filter((other) => other !== null).filter((other) => !alike(other, values));
  }

  /** Take back the latest of them. @param {Values} values @returns {Values | undefined} */
  restore(values) {
    const [latest, ...rest] = this.earlier(values);
    save(this.asideKey, rest.map(write).join("\n") || null);
    return latest;
  }

  /** @param {string | null} link @param {Values} winner */
  setAside(link, winner) {
    const values = this.parse(link);
    if (!this.asideKey || !values || alike(values, winner) || alike(values, defaults(this.spec))) return;
    save(this.asideKey, [values, ...this.earlier(values)].slice(0, this.spec.mostAside).map(write).join("\n"));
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
