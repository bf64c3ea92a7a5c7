// Draws Plotly traces straight to SVG. Plotly is too slow to follow a drag.
import { resize, setAttribute, setText } from "./dom.js";
/** @import { Frame } from "./frame.js" */

const PIECE = 35; // points

/** @type {(tag: string, parent?: Element) => SVGElement} */
export function svg(tag, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  parent?.append(element);
  return element;
}

/** Plotly's symbols of radius r, drawn from their centre. @type {Record<string, (r: number) => string>} */
const SYMBOLS = {
  circle: (r) => `m${r},0a${r},${r} 0 1 1 ${-2 * r},0a${r},${r} 0 1 1 ${2 * r},0z`,
  diamond: (r) => `m${1.3 * r},0l${-1.3 * r},${1.3 * r} ${-1.3 * r},${-1.3 * r} ${1.3 * r},${-1.3 * r}z`,
  square: (r) => `m${r},${r}h${-2 * r}v${-2 * r}h${2 * r}z`,
  "triangle-up": (r) => `m${-1.15 * r},${r / 2}h${2.3 * r}l${-1.15 * r},${-1.5 * r}z`,
};

/** @type {(pixels: number) => number} */
const rounded = (pixels) => Math.round(Math.max(-1e6, Math.min(1e6, pixels)) * 10) / 10;

/** @type {(path: Element, trace: Record<string, any>) => void} */
function paint(path, { line, marker, fillcolor, opacity }) {
  const stroke = marker?.line ?? line;
  setAttribute(path, "fill", marker?.color ?? fillcolor ?? "none");
  setAttribute(path, "stroke", stroke.color);
  setAttribute(path, "stroke-width", stroke.width);
  setAttribute(path, "stroke-dasharray", stroke.dash?.includes("px") ? stroke.dash : "none");
  setAttribute(path, "opacity", opacity);
}

/** @type {(trace: Record<string, any>, frame: Frame, start: number, end: number) => string} */
export function pathOf({ x, y, marker }, frame, start, end) {
  const symbol = marker ? SYMBOLS[marker.symbol](marker.size / 2) : "";
  let [path, pen] = ["", "M"];
  for (let i = start; i < end; i++) {
    const gap = !Number.isFinite(x[i] + y[i]);
    if (!gap) path += `${pen}${rounded(frame.toX(x[i]))},${rounded(frame.toY(y[i]))}${symbol}`;
    pen = gap || marker ? "M" : "L";
  }
  return path;
}

/**
 * Where to cut a trace into paths, so that moving one row of many redraws only its neighbours.
 * A filled trace stays whole, or its overlaps would darken.
 * @type {(trace: Record<string, any>) => number[]}
 */
function cuts({ x, y, marker, fillcolor }) {
  const found = [0];
  for (let i = PIECE; i < x.length && !fillcolor; ) {
    if (marker || Number.isNaN(x[i] + y[i])) i = found[found.push(i) - 1] + PIECE;
    else i++;
  }
  return [...found, x.length];
}

/** A small picture of a trace, for the legend. @type {(trace: Record<string, any>) => SVGElement} */
export function swatch(trace) {
  const picture = svg("svg");
  picture.setAttribute("viewBox", "0 0 20 14");
  picture.setAttribute("aria-hidden", "true");
  const path = svg("path", picture);
  paint(path, { ...trace, opacity: 1 });
  const area = trace.fillcolor ? "M4,1h12v12h-12z" : "M0,7h20";
  path.setAttribute("d", trace.marker ? `M10,7${SYMBOLS[trace.marker.symbol](5.5)}` : area);
  return picture;
}

/** One trace's elements. */
export class Sketch {
  /** @param {Element} parent */
  constructor(parent) {
    this.element = svg("g", parent);
    /** @type {{ element: SVGElement }[]} */
    this.paths = [];
    /** What they were drawn from. @type {{ x: number[], y: number[], frame: Frame, ends: number[] } | null} */
    this.last = null;
    /** @type {{ element: SVGElement }[]} */
    this.labels = [];
  }

  /** @param {Record<string, any> | null} trace null clears it @param {Frame} frame */
  draw(trace, frame) {
    const writes = trace?.mode === "text";
    resize(this.labels, writes ? trace.x.length : 0, () => ({ element: svg("text", this.element) }));
    const ends = trace && !writes ? cuts(trace) : [0];
    resize(this.paths, ends.length - 1, () => ({ element: svg("path", this.element) }));
    const last = this.last?.frame === frame && String(this.last.ends) === String(ends) ? this.last : null;
    this.last = trace && { x: trace.x, y: trace.y, frame, ends };
    if (!trace) return;
    for (const [k, { element }] of this.paths.entries()) {
      paint(element, trace);
      let i = ends[k];
      while (last && i < ends[k + 1] && Object.is(last.x[i], trace.x[i]) && Object.is(last.y[i], trace.y[i])) i++;
      if (!last || i < ends[k + 1]) setAttribute(element, "d", pathOf(trace, frame, ends[k], ends[k + 1]));
    }
    if (!writes) return;
    const [vertical, horizontal] = trace.textposition.split(" ");
    const drop = frame.size.label * (vertical === "top" ? -0.25 : vertical === "bottom" ? 0.75 : 0.25);
    setAttribute(this.element, "text-anchor", { left: "end", right: "start" }[String(horizontal)] ?? "middle");
    const { color: fill, size, weight } = trace.textfont;
    const style = { fill, "font-size": size, "font-weight": weight, opacity: trace.opacity };
    for (const [name, value] of Object.entries(style)) setAttribute(this.element, name, value);
    this.labels.forEach(({ element }, i) => {
      const placed = Number.isFinite(trace.x[i] + trace.y[i]);
      setText(element, placed ? trace.meta[i] : "");
      setAttribute(element, "x", placed ? rounded(frame.toX(trace.x[i])) : 0);
      setAttribute(element, "y", placed ? rounded(frame.toY(trace.y[i]) + drop) : 0);
    });
  }
}
