// A board's values as a query string. board/links.py describes the format.
import { say } from "./language.js";
import { exact, typeable } from "./text.js";

const VERSION = "1";
const MAX_LENGTH = 20_000;
const NUMBER = /^-?\d+(\.\d+)?(e-?\d+)?$/;
const PUNCTUATION = /(?:[.,;:!?)\]]|%(?:2[0279CE]|3E|[89A-F][0-9A-F])){1,30}$/;

/** @type {(values: Values) => string} */
export function write(values) {
  const pairs = Object.entries(values).map(([name, data]) => `${name}=${data.map(exact).join("_")}`);
  return [...pairs, `v=${VERSION}`].join("&");
}

/** Why an input can't take `value`, or nothing. @type {(spec: Spec, name: string, value: number) => string} */
export function problem(spec, name, value) {
  const { label, low, high, step, fractions } = spec.inputs[name];
  if (!(value >= low && value <= high)) return say("between", { input: label, low: typeable(low), high: typeable(high) });
  if (value && Math.abs(value) < spec.smallest) {
    return say("tiny", { input: label, least: typeable(spec.smallest) });
  }
  return step === 1 && !fractions && value % 1 ? say("whole", { input: label }) : "";
}

/** Throws an error that says what is wrong with a damaged link. @type {(spec: Spec, link: string) => Values} */
export function read(spec, link) {
  if (link.length > MAX_LENGTH) throw new Error(say("long"));
  const given = Object.fromEntries(new URLSearchParams(link.replace(PUNCTUATION, "")));
  if (!given.v) throw new Error(say("cut"));
  if (!/^\d+$/.test(given.v)) throw new Error(say("joined"));
  if (given.v !== VERSION) throw new Error(say("version"));
  /** @type {Values} */
  const values = {};
  const lengths = new Set();
  for (const [name, input] of Object.entries(spec.inputs)) {
    const cells = given[name]?.split("_");
    if (cells?.length > (input.column ? spec.rows.most : 1)) throw new Error(say("tooMany", { input: input.label }));
    for (const cell of cells ?? []) {
      if (!NUMBER.test(cell)) throw new Error(say("notNumbers", { input: input.label }));
      const reason = problem(spec, name, Number(cell));
      if (reason) throw new Error(reason);
    }
    values[name] = cells?.map(Number) ?? input.value.data;
    if (input.column) lengths.add(values[name].length);
  }
  if (spec.rows.names.length && !isPlain(spec, values)) lengths.add(spec.rows.names.length);
  if (lengths.size > 1) throw new Error(say("uneven"));
  return values;
}

/** Whether a pasted table has replaced the rows and their names. @type {(spec: Spec, values: Values) => boolean} */
export const isPlain = (spec, values) => "" in spec.rows.plain && values.pasted[0] === 1;

/** @type {(spec: Spec) => Values} */
export const defaults = (spec) => read(spec, `v=${VERSION}`);

/** @type {(a: Values, b: Values, names?: string[]) => boolean} */
export const same = (a, b, names = Object.keys(a)) =>
  names.every((name) => a[name].length === b[name].length && a[name].every((x, i) => x === b[name][i]));
