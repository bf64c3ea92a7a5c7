// A chart's axis ranges and margins: the mapping between data and pixels that Plotly is told to use.
import { DIGIT, textWidth, ticks } from "./ticks.js";
/** @import { Replay } from "./replay.js" */

const PADDING = 0.09; // of the marks' extent, on each side
const EMPTIEST = 0.3; // marks that fill less of an axis than this get a closer view
const WIDEST_SQUARE = 0.6; // of the chart's width; a wider one is cut off

/** @type {(axis: Axis) => boolean} */
export const hidden = (axis) => axis.ticks?.length === 0;

/** @type {(lists: number[][]) => number[]} */
function extent(lists) {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (!Number.isFinite(value)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  return low <= high ? [low, high] : [0, 1];
}

/** @type {(extent: number[], axis: Axis) => number[]} */
function padded([low, high], axis) {
  const narrow = high - low <= Math.abs(high) * 1e-13;
  const room = narrow ? Math.abs(high) / 10 || 1 : (high - low) * PADDING;
  if (axis.whole && !narrow) return [low, high];
  return axis.range ?? [low === 0 && !narrow ? -room / 4 : low - room, high + room];
}

/** @type {(range: number[], span: number) => number[]} */
const widened = ([low, high], span) => [(low + high - span) / 2, (low + high + span) / 2];
/** @type {(range: number[]) => number} */
const span = ([low, high]) => high - low;

/**
 * The ranges to show: the old ones where they still hold the marks, and are not mostly empty.
 * @type {(chart: Chart, needs: number[][], before: Frame | null, zooming: boolean) => number[][]}
 */
function chooseRanges(chart, needs, before, zooming) {
  const axes = [chart.x, chart.y];
  const fresh = axes.map((axis, i) => padded(needs[i], axis));
  if (!before) return fresh;
  const old = before.ranges;
  const inside = old.map(([low, high], i) => needs[i][0] >= low && needs[i][1] <= high);
  const filled = old.map((range, i) => span(fresh[i]) > span(range) * EMPTIEST);
  // Growing by just enough makes a smooth zoom, where a fresh view would jump.
  const snug = needs.map((range) => widened(range, span(range) * (1 + PADDING)));
  if (zooming) return old.map(([low, high], i) => [Math.min(low, snug[i][0]), Math.max(high, snug[i][1])]);
  if (chart.equal) return inside.every(Boolean) && filled.some(Boolean) ? old : fresh;
  return axes.map((axis, i) => (inside[i] && filled[i] && !axis.whole ? old[i] : fresh[i]));
}

/**
 * The x range, extended to hold squares, whose width in pixels is set by the other axis.
 * @type {(range: number[], marks: Drawn[], yAcross: number) => number[]}
 */
function roomForSquares([low, high], marks, yAcross) {
  for (const { x, widen } of marks) {
    widen?.forEach((side, i) => {
      const needed = low + (x[i] - low) / (1 - Math.min(WIDEST_SQUARE, side / yAcross + 0.01));
      if (side > 0 && needed > high) high = needed;
    });
  }
  return [low, high];
}

export class Frame {
  /**
   * Frame the marks, keeping the ranges of `before` where they still serve.
   * @param {Chart} chart @param {Replay} replay @param {Drawn[]} drawn
   * @param {{ width: number, height: number, font: number, label: number }} size @param {Frame | null} before
   */
  constructor(chart, replay, drawn, size, before, zooming = false) {
    const fitted = drawn.filter(({ mark }) => mark.fit);
    const needs = /** @type {const} */ (["x", "y"]).map((name) =>
      extent([...fitted.map((mark) => mark[name].filter((_, i) => !Number.isNaN(mark.x[i] + mark.y[i]))), ...chart[name].include.map((ref) => replay.numbers(ref))]),
    );
    let [x, y] = chooseRanges(chart, needs, before, zooming);
    const { font } = (this.size = size);
    this.top = Math.round(font * 0.6);
    this.right = Math.round(font * 0.8);
    this.bottom = Math.round(font * (hidden(chart.x) ? 0.3 : chart.x.title ? 3.1 : 1.8));
    this.height = Math.max(10, size.height - this.top - this.bottom);
    const spaced = (/** @type {number} */ lines) => ticks(chart.y, y, span(y) / this.height, () => font * lines);
    const yTicks = () => (spaced(2.4).values.length > 1 ? spaced(2.4) : spaced(1.2)); // one tick gives no scale
    const longest = Math.max(3 * DIGIT, ...yTicks().labels.map((label) => textWidth(label)));
    this.left = Math.round(font * (hidden(chart.y) ? 0.3 : longest + (chart.y.title ? 2.2 : 0.6)));
    this.width = Math.max(10, size.width - this.left - this.right);
    if (chart.equal) {
      const perPixel = Math.max(span(x) / this.width, span(y) / this.height);
      [x, y] = [widened(x, perPixel * this.width), widened(y, perPixel * this.height)];
    } else if (!chart.x.range) x = roomForSquares(x, fitted, (span(y) / this.height) * this.width);
    /** @type {number[][]} */
    this.ranges = [x, y];
    /** Data units in one pixel. */
    this.perX = span(x) / this.width;
    this.perY = span(y) / this.height;
    // Rows that don't exist get no tick, whatever room the squares take.
    const counted = chart.x.whole ? (chart.x.range ?? needs[0]) : x;
    this.ticks = [ticks(chart.x, counted, this.perX, (label) => font * (textWidth(label) + (chart.x.whole ? 0.7 : 1.8))), yTicks()];
  }

  /** Pixels from the plot area's left edge. @param {number} x */
  toX(x) {
    return (x - this.ranges[0][0]) / this.perX;
  }

  /** Pixels from the plot area's top edge. @param {number} y */
  toY(y) {
    return (this.ranges[1][1] - y) / this.perY;
  }
}
