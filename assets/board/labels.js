// Keeps a mark's labels clear of their points and of each other.
import { DIGIT, textWidth } from "./ticks.js";
/** @import { Frame } from "./frame.js" */

/** In type sizes. @type {Record<string, number>} */
const LIFTS = { top: 0.2, bottom: -0.2 };
/** Enough to clear a dot and the ring around it. @type {Record<string, number>} */
const SHIFTS = { left: -1.1, right: 1.1 };

/**
 * A centred label moves in from the edge, since half a number reads as another number. One that
 * would cover an earlier one is left out.
 * @type {(drawn: Drawn, frame: Frame) => { x: number[], y: number[] }}
 */
export function arranged({ mark, x, y, text }, { perX, perY, ranges: [[low, high]], size: { label: font } }) {
  const [vertical, horizontal] = mark.trace.textposition.split(" ");
  const halves = text.map((label) => (textWidth(label, DIGIT * 0.9) / 2) * font * perX);
  if (horizontal === "center") x = x.map((at, i) => (at >= low && at <= high ? Math.max(low + halves[i], Math.min(high - halves[i], at)) : at));
  /** @type {(i: number, k: number) => boolean} */
  const collide = (i, k) => Math.abs(y[i] - y[k]) < font * 0.8 * perY && Math.abs(x[i] - x[k]) < halves[i] + halves[k];
  /** @type {number[]} */
  const kept = [];
  for (const i of text.keys()) if (text[i] && !kept.some((k) => collide(i, k))) kept.push(i);
  const lift = (LIFTS[vertical] ?? 0) * font * perY;
  const shift = vertical === "middle" ? (SHIFTS[horizontal] ?? 0) * font * perX : 0;
  return { x: x.map((at) => at + shift), y: y.map((value, i) => (kept.includes(i) ? value + lift : NaN)) };
}
