// A chart's axis ranges and margins: the mapping between data and pixels that Plotly is told to use.
/** @import { Replay } from "./replay.js" */

const PADDING = 0.09; // of the marks' extent, on each side
const EMPTIEST = 0.3; // marks that fill less of an axis than this get a closer view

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

export class Frame {
  /**
   * Frame the marks, keeping the ranges of `before` where they still serve.
   * @param {Chart} chart @param {Replay} replay @param {Drawn[]} drawn
   * @param {{ width: number, height: number, font: number }} size @param {Frame | null} before
   */
  constructor(chart, replay, drawn, size, before) {
    const fitted = drawn.filter(({ mark }) => mark.fit);
    const names = /** @type {const} */ (["x", "y"]);
    const needs = names.map((name) =>
      extent([...fitted.map((mark) => mark[name]), ...chart[name].include.map((ref) => replay.numbers(ref))]),
    );
    let ranges = names.map((name, i) => padded(needs[i], chart[name]));
    if (before) {
      /** @type {number[][]} */
      const old = [before.x, before.y];
      const inside = old.map(([low, high], i) => needs[i][0] >= low && needs[i][1] <= high);
      const filled = old.map((range, i) => span(ranges[i]) > span(range) * EMPTIEST);
      const both = inside.every(Boolean) && filled.some(Boolean);
      ranges = names.map((name, i) => ((chart.equal ? both : inside[i] && filled[i] && !chart[name].whole) ? old[i] : ranges[i]));
    }
    const { font } = (this.size = size);
    const [low, high] = ranges[1];
    const digits = Math.log10(Math.max(Math.abs(low), Math.abs(high)) / (high - low));
    const wide = Math.abs(Math.log10(high - low)) > 12 || high - low < 0.05;
    const tickWidth = Math.max(2.6, 0.6 * (digits + 3.5)) + (wide ? 1.8 : 0);
    this.left = font * (chart.y.ticks?.length === 0 ? 0.3 : tickWidth + (chart.y.title ? 1.6 : 0.3));
    this.top = font * 0.4;
    this.right = font * 0.8;
    this.bottom = font * (chart.x.ticks?.length === 0 ? 0.3 : chart.x.title ? 3.1 : 1.8);
    this.width = Math.max(10, size.width - Math.round(this.left) - Math.round(this.right));
    this.height = Math.max(10, size.height - Math.round(this.top) - Math.round(this.bottom));
    if (chart.equal) {
      const perPixel = Math.max(span(ranges[0]) / this.width, span(ranges[1]) / this.height);
      ranges = [widened(ranges[0], perPixel * this.width), widened(ranges[1], perPixel * this.height)];
    }
    /** @type {number[]} */
    this.x = ranges[0];
    /** @type {number[]} */
    this.y = ranges[1];
    /** Data units in one pixel. */
    this.perX = span(this.x) / this.width;
    this.perY = span(this.y) / this.height;
  }

  /** Pixels from the plot area's left edge. @param {number} x */
  toX(x) {
    return (x - this.x[0]) / this.perX;
  }

  /** Pixels from the plot area's top edge. @param {number} y */
  toY(y) {
    return (this.y[1] - y) / this.perY;
  }
}
