// When one scene follows another, a mark that is in both moves from its old place to its new one.
/** @import { Frame } from "./frame.js" */

export const GLIDE = 450; // ms

/** Marks are the same mark if they look alike. @type {(mark: Mark) => string} */
export const look = ({ trace }) => [trace.mode, (trace.marker ?? trace.line)?.color, trace.fill].join();

/** Where a trace is in the window, in pixels. @type {(trace: Record<string, any>, frame: Frame, area: DOMRect) => Outline} */
export const outline = ({ x, y }, frame, area) => ({
  x: x.map((/** @type {number} */ value) => area.left + frame.toX(value)),
  y: y.map((/** @type {number} */ value) => area.top + frame.toY(value)),
});

/**
 * The trace, that `share` of the way from its old outline. One that is new fades in instead.
 * @type {(trace: Record<string, any>, old: Outline | undefined, share: number, frame: Frame, area: DOMRect) => Record<string, any>}
 */
export function partway(trace, old, share, frame, area) {
  const eased = share * share * (3 - 2 * share);
  if (!old) return { ...trace, opacity: trace.opacity * eased };
  const now = outline(trace, frame, area);
  /** @type {(axis: "x" | "y", perPixel: number) => number[]} */
  const moved = (axis, perPixel) => now[axis].map((pixels, i) => trace[axis][i] + ((old[axis][i] - pixels) * perPixel * (1 - eased) || 0));
  return { ...trace, x: moved("x", frame.perX), y: moved("y", -frame.perY) };
}
