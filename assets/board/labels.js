// Keeps a mark's labels clear of their points and of each other.
import { DIGIT } from "./ticks.js";
/** @import { Frame } from "./frame.js" */

/** In type sizes. @type {Record<string, number>} */
const LIFTS = { top: 0.2, bottom: -0.2 };

/** A label that would cover an earlier one is left out. @type {(drawn: Drawn, frame: Frame) => { y: number[] }} */
export function arranged({ mark, x, y, text }, { perX, perY, size: { font } }) {
  const lift = (LIFTS[mark.trace.textposition.split(" ")[0]] ?? 0) * font * perY;
  /** @type {(i: number, k: number) => boolean} */
  const collide = (i, k) =>
    Math.abs(y[i] - y[k]) / perY < font * 0.8 && Math.abs(x[i] - x[k]) / perX < (font * DIGIT * (text[i].length + text[k].length)) / 2.3;
  /** @type {number[]} */
  const kept = [];
  for (const i of text.keys()) if (text[i] && !kept.some((k) => collide(i, k))) kept.push(i);
  return { y: y.map((value, i) => (kept.includes(i) ? value + lift : NaN)) };
}
