// A chart is a Plotly figure at rest. While values move, its traces are sketched over its axes.
import { CrowdLayer } from "./crowd.js";
import { button, make, setAttribute, setText } from "./dom.js";
import { download, layout, palette, trace } from "./figure.js";
import { Frame, hidden } from "./frame.js";
import { GLIDE, look, outline, partway } from "./glide.js";
import { Handles } from "./handles.js";
import { arranged } from "./labels.js";
import { say } from "./language.js";
import { Sketch, svg, swatch } from "./sketch.js";
import { fill } from "./text.js";
/** @import { Board } from "./board.js" */

const BASE_FONT = 13; // px; marks grow with the type, as when presenting

/** @type {(chart: Chart, board: Board) => View} */
export function chartView(chart, board) {
  const { replay } = board;
  const marks = /** @type {Mark[]} */ (chart.layers.filter((layer) => layer.kind === "Mark"));
  const title = make("strong");
  const legend = make("span", { class: "b-legend" });
  const plot = make("div", { class: "b-plot", role: "img" });
  const overlay = svg("svg");
  const sketches = marks.map(() => new Sketch(overlay));
  const handles = new Handles(chart, board);
  const area = make("div", { class: "b-area" }, overlay, handles.element);
  const crowd = new CrowdLayer(marks, board, plot);
  const canvas = make("div", { class: "b-canvas" }, plot, area);
  const save = button(say("png"), () => download(plot, title.textContent, colour("paper")), {
    class: "b-save",
    "aria-label": say("save"),
  });
  const element = make("figure", { class: "b-chart", style: `flex-grow:${chart.grow}` }, make("figcaption", {}, title, save, legend), canvas);
  overlay.setAttribute("aria-hidden", "true");

  // With no axes to hold still and nothing to grab, a chart keeps its marks in view during a drag.
  const zooms = hidden(chart.x) && hidden(chart.y) && marks.length === chart.layers.length;
  /** @type {Frame | null} */
  let frame = null;
  /** The frame that Plotly last drew. @type {Frame | null} */
  let resting = null;
  /** Each role's colour, looked up at rest because that makes the browser lay out the page. @type {Map<string, string>} */
  const colours = new Map();
  /** @type {(role: string) => string} */
  const colour = (role) => colours.get(role) ?? String(colours.set(role, palette(element)(role)).get(role));
  /** What each sketch was last drawn from, and what Plotly was. @type {unknown[][]} */
  let sketched = [];
  let plotted = "";
  let drawing = Promise.resolve();
  /** The glide under way, and the values that it leads to. @type {{ timer: number, values: Values } | null} */
  let gliding = null;

  /** @type {(mark: Mark, text: boolean) => Drawn} */
  function measure(mark, text) {
    const { x, y } = replay.points(mark);
    const stale = replay.stale(mark.x) || replay.stale(mark.y);
    const widen = mark.widen === null ? null : replay.numbers(mark.widen);
    return { mark, x, y, widen, stale, name: fill(replay, mark.trace.name), text: text && mark.text ? x.map((_, i) => fill(replay, mark.text, i)) : [] };
  }

  /** @type {(drawn: Drawn, frame: Frame) => Record<string, any>} */
  function styled(drawn, frame) {
    const { widen, mark } = drawn;
    const x = widen ? drawn.x.map((value, i) => value + (widen[i] / frame.perY) * frame.perX) : drawn.x;
    return trace({ ...drawn, x, ...(mark.trace.mode === "text" && arranged(drawn, frame)) }, colour, frame.size.font / BASE_FONT, frame.size.label);
  }

  function update() {
    setText(title, fill(replay, chart.title));
    if (!frame || gliding?.values === board.model.values) return;
    stopGliding();
    const all = marks.map((mark) => (replay.shows(mark) ? measure(mark, mark.trace.mode === "text") : null));
    if (zooms && board.moving) {
      const next = new Frame(chart, replay, all.filter((drawn) => drawn !== null), frame.size, resting, true);
      if (String(next.ranges) !== String(frame.ranges)) frame = next;
    }
    for (const [i, drawn] of all.entries()) {
      const sources = [drawn?.x, drawn?.y, drawn?.widen, drawn?.stale, drawn?.text.join(), frame];
      if (sketched[i]?.every((source, k) => source === sources[k])) continue;
      sketched[i] = sources;
      sketches[i].draw(drawn && styled(drawn, frame), frame);
    }
    setAttribute(element, "data-state", "moving");
    handles.update(frame);
  }

  /** @param {boolean} refit */
  function settle(refit) {
    if (gliding) return;
    const drawn = marks.filter((mark) => replay.shows(mark)).map((mark) => measure(mark, true));
    const style = getComputedStyle(canvas);
    const font = parseFloat(style.fontSize);
    colours.clear();
    const named = drawn.filter(({ mark }) => mark.trace.name);
    legend.replaceChildren(...named.map((one) => make("span", {}, swatch(trace(one, colour, 1)), one.name)), ...crowd.legend(colour));
    const label = font * (Number(style.getPropertyValue("--label-scale")) || 1);
    const size = { width: canvas.clientWidth, height: canvas.clientHeight, font, label };
    if (!size.width) return;
    const next = (frame = resting = new Frame(chart, replay, drawn, size, refit ? null : resting));
    area.style.cssText = `left:${next.left}px;top:${next.top}px;width:${next.width}px;height:${next.height}px`;
    const titles = [chart.x, chart.y].map((axis) => fill(replay, axis.title));
    const figure = { data: board.arriving ? [] : drawn.map((one) => styled(one, next)), layout: layout(chart, titles, next, colour, style.fontFamily) };
    const description = JSON.stringify(figure);
    if (description !== plotted) drawing = window.Plotly.react(plot, { ...figure, config: { displayModeBar: false } });
    plotted = description;
    crowd.draw(next, colour, font / BASE_FONT);
    sketched = [];
    handles.update(next);
    setAttribute(plot, "aria-label", fill(replay, chart.about));
    setAttribute(element, "data-state", "rest");
  }

  /** @returns {[string, Outline][]} */
  function outlines() {
    const [now, box] = [frame, area.getBoundingClientRect()];
    const shapes = marks.filter((mark) => replay.shows(mark) && mark.trace.mode !== "text");
    return now ? shapes.map((mark) => [look(mark), outline(styled(measure(mark, false), now), now, box)]) : [];
  }

  /** @param {(look: string) => Outline | undefined} take */
  function glide(take) {
    const [now, box, start] = [frame, area.getBoundingClientRect(), performance.now()];
    if (!now) return;
    const moves = marks.map((mark) => (replay.shows(mark) ? { trace: styled(measure(mark, true), now), old: take(look(mark)) } : null));
    const step = () => {
      const share = Math.min(1, (performance.now() - start) / GLIDE);
      moves.forEach((move, i) => sketches[i].draw(move && partway(move.trace, move.old, share, now, box), now));
      gliding = share < 1 ? { timer: requestAnimationFrame(step), values: board.model.values } : null;
      if (!gliding && !board.moving) settle(false);
    };
    setAttribute(element, "data-state", "gliding");
    step();
  }

  function stopGliding() {
    if (gliding) cancelAnimationFrame(gliding.timer);
    gliding = null;
  }

  let resizing = 0;
  const observer = new ResizeObserver(() => {
    const resized = frame?.size.width !== canvas.clientWidth || frame.size.height !== canvas.clientHeight;
    cancelAnimationFrame(resizing);
    if (resized && !board.moving) resizing = requestAnimationFrame(() => settle(chart.equal));
  });
  observer.observe(canvas);

  function dispose() {
    stopGliding();
    observer.disconnect();
    cancelAnimationFrame(resizing);
    drawing.then(() => window.Plotly.purge(plot)); // Plotly throws if a figure is purged half drawn
  }

  return { element, update, settle, outlines, glide, dispose };
}
