// The values on a board, and their undo history.
import { defaults, isPlain, same } from "./link.js";

const MOST_UNDOS = 200;

/**
 * How far an edit has got: "moving" during a drag, "paused" after a keystroke that others may
 * follow, "done" when it ends, and "replaced" when a button or a link changed everything.
 * @typedef {"moving" | "paused" | "done" | "replaced"} Phase
 */

export class Model {
  /** @param {Spec} spec @param {Values} values */
  constructor(spec, values) {
    this.spec = spec;
    this.values = values;
    /** The values when the last edit ended. */
    this.rest = values;
    /** @type {Values[]} */
    this.past = [];
    /** @type {Values[]} */
    this.future = [];
    /** @type {Phase} */
    this.phase = "done";
    /** @type {(phase: Phase) => void} */
    this.onChange = () => {};
  }

  get columns() {
    return Object.keys(this.values).filter((name) => this.spec.inputs[name].column);
  }

  get rowCount() {
    return this.values[this.columns[0]]?.length ?? 0;
  }

  get rowNames() {
    return isPlain(this.spec, this.values) ? [] : this.spec.rows.names;
  }

  /** Whether what the rows are called can change with the values. */
  get renames() {
    return Boolean(this.spec.rows.numbers) || "" in this.spec.rows.plain;
  }

  /** An input's label, or for "" the noun for a row. @param {string} name */
  label(name) {
    const usual = name ? this.spec.inputs[name].label : this.spec.rows.noun;
    return isPlain(this.spec, this.values) ? (this.spec.rows.plain[name] ?? usual) : usual;
  }

  /** @param {number} row */
  rowName(row) {
    return this.rowNames[row] ?? `${this.label("")} ${this.rowNumber(row)}`;
  }

  /** @param {number} row */
  rowNumber(row) {
    const { numbers, last } = this.spec.rows;
    if (!numbers) return row + 1;
    const given = this.values[numbers];
    return given[row] > 0 ? given[row] : last + given.slice(0, row + 1).filter((number) => number <= 0).length;
  }

  /** A change that sets one number, kept within its limits. @type {(name: string, row: number, value: number) => Values} */
  cell(name, row, value) {
    const { column } = this.spec.inputs[name];
    return { [name]: this.values[name].with(column ? row : 0, this.allowed(name, value)) };
  }

  /** @param {string} name @param {number} value */
  allowed(name, value) {
    const { low, high } = this.spec.inputs[name];
    return Math.min(high, Math.max(low, Math.abs(value) >= this.spec.smallest ? value : 0));
  }

  /** @param {Values} changes @param {Phase} phase */
  change(changes, phase) {
    this.values = { ...this.values, ...changes };
    if (phase === "done" || phase === "replaced") this.remember();
    this.onChange((this.phase = phase));
  }

  /** End the edit under way, if there is one. */
  finish() {
    if (this.phase === "moving" || this.phase === "paused") this.change({}, "done");
  }

  remember() {
    if (!same(this.values, this.rest)) {
      this.past = [...this.past.slice(-MOST_UNDOS), this.rest];
      this.future = [];
    }
    this.rest = this.values;
  }

  /** @param {"past" | "future"} direction */
  travel(direction) {
    if (this.phase === "moving") return;
    this.remember();
    const values = this[direction].pop();
    if (!values) return;
    this[direction === "past" ? "future" : "past"].push(this.values);
    this.change((this.rest = values), "replaced");
  }

  reset() {
    const { view } = this.values;
    this.change({ ...defaults(this.spec), ...(view && { view }) }, "replaced");
  }

  /** @param {(column: number[], name: string) => number[]} edit */
  changeRows(edit) {
    this.change(Object.fromEntries(this.columns.map((name) => [name, edit(this.values[name], name)])), "done");
  }

  /**
   * Move from `basis` to `target`, leaving alone whatever has been edited since `basis`.
   * @param {Values} basis @param {Values} target @returns {Values | null} null if rows came or went
   */
  merged(basis, target) {
    if (this.columns.some((name) => basis[name].length !== this.rowCount)) return null;
    return Object.fromEntries(
      Object.entries(this.values).map(([name, now]) => [
        name,
        target[name].map((value, i) => (now[i] === basis[name][i] ? value : now[i])),
      ]),
    );
  }
}
