// Numbers for reading, and text with live values in it (see board/text.py).
/** @import { Replay } from "./replay.js" */

const SLOT = /\ue000(\d+)\|([^\ue001]*)\ue001/g;
const MOST_TERMS = 8;

/** @type {(size: number, digits: number) => [string, number]} */
function scientific(size, digits) {
  const [lead, power] = size.toExponential(digits - 1).split("e");
  return [lead, Number(power)];
}

/** @type {(digits: string) => string} */
const trimmed = (digits) => (digits.includes(".") ? digits.replace(/\.?0*$/, "") : digits);

/** @param {number} value @returns {string} */
export function show(value, digits = 5) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "undefined" : "too large";
  const sign = value < 0 ? "−" : "";
  const size = Math.abs(value);
  if (size && (size < 1e-4 || size >= 1e12)) {
    const [lead, power] = scientific(size, digits);
    const raised = String(power).replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻");
    return `${sign}${trimmed(lead)}×10${raised}`;
  }
  const rounded = trimmed(size.toFixed(Math.max(0, digits - 1 - scientific(size, 18)[1])));
  if (rounded === "1" && 1 - size > 1e-13) return show(value, digits + 1);
  return sign + rounded.replace(/^\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** @type {(value: number, flags: string) => string} */
export function format(value, flags) {
  const percent = flags.includes("%") && Number.isFinite(value);
  const digits = parseInt(flags.split(".")[1]) || (percent ? 3 : 5);
  const text = percent ? `${show(value * 100, digits)}%` : show(value, digits);
  return flags.includes("(") && value < 0 ? `(${text})` : text;
}

/**
 * Fill in a template. An array gives its value for `row`, or all its terms if asked to.
 * @param {Replay} replay @param {string} template @returns {string}
 */
export function fill(replay, template, row = 0) {
  return template.replace(SLOT, (_, step, spec) => {
    const ref = { step: Number(step) };
    if (replay.stale(ref)) return "…";
    const numbers = replay.numbers(ref);
    const value = numbers[row] ?? numbers[0];
    if (spec[0] === "?") return fill(replay, replay.spec.phrases[spec.slice(1)][value] ?? "", row);
    const [flags, separator] = spec.split(/;(.*)/s);
    if (!separator) return format(value, flags);
    const many = numbers.length > MOST_TERMS;
    const terms = (many ? numbers.slice(0, MOST_TERMS - 2) : numbers).map((x) => format(x, flags));
    if (many) terms.push("…", format(numbers[numbers.length - 1], flags));
    return terms.join(separator);
  });
}
