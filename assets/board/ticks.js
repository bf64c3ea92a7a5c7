// Where an axis has its ticks, and what they say. Knowing the labels tells a chart its margins.
import { say } from "./language.js";
import { show } from "./text.js";

/** A digit's width, as a share of the type size. */
export const DIGIT = 0.56;
const FULL_WIDTH = /[\u2e80-\ud7a3\uff01-\uff60]/g;

/** In type sizes. A Chinese character takes a whole one, and any other takes `narrow`. @type {(text: string, narrow?: number) => number} */
export const textWidth = (text, narrow = DIGIT) => text.length * narrow + (text.match(FULL_WIDTH)?.length ?? 0) * (1 - narrow);

/** @type {(value: number, step: number, largest: number) => string} */
function label(value, step, largest) {
  const short = value && step >= 1e3 && largest >= 1e5 && largest < 1e12;
  const thousands = short ? Math.floor(Math.log10(largest) / 3) : 0;
  const digits = Math.min(16, Math.ceil(Math.log10(largest / step)) + 2);
  const number = show(value / 1000 ** thousands, Math.max(1, digits));
  return thousands ? say(["thousands", "millions", "billions"][thousands - 1], { number }) : number;
}

/** @type {<T>(list: T[]) => T[]} */
const ends = (list) => [list[0], list[list.length - 1]];

/**
 * The closest round ticks that leave each label the `room` it asks for, in pixels.
 * @type {(axis: Axis, range: number[], perPixel: number, room: (label: string) => number) => Ticks}
 */
export function ticks(axis, [low, high], perPixel, room) {
  if (axis.ticks) return { values: axis.ticks.map((_, i) => i + 1), labels: axis.ticks };
  const largest = Math.max(Math.abs(low), Math.abs(high));
  const finest = Math.max(perPixel * room(""), largest * 1e-14, Number(axis.whole));
  const power = 10 ** Math.floor(Math.log10(finest));
  /** @type {Ticks} */
  let found = { values: [], labels: [] };
  for (const step of [1, 2, 5, 10, 20, 50, 100].map((times) => times * power)) {
    if (!(step >= finest)) continue;
    const first = Math.ceil(low / step);
    const values = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
    // One tick gives no scale, so keep the two ends of the finer set instead.
    if (values.length < 2 && found.values.length > 1) return { values: ends(found.values), labels: ends(found.labels) };
    found = { values, labels: values.map((value) => label(value, step, largest)) };
    if (found.labels.every((text) => room(text) <= step / perPixel)) break;
  }
  return found;
}
