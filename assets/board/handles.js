// The things on a chart that can be dragged, by mouse, touch or keyboard.
import { button, make, resize, setAttribute } from "./dom.js";
import { notation, say } from "./language.js";
import { same } from "./link.js";
import { show } from "./text.js";
/** @import { Board } from "./board.js" */
/** @import { Frame } from "./frame.js" */

/** @typedef {{ element: HTMLElement, handle: Handle, row: number, x: number, y: number, drags: Drag[], said: number[] }} Grip */
/** @typedef {{ input: string, start: number, perPixel: number, step: number }} Track */

/** ARIA takes no exponents. */
const decimal = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 21 }).format;
/** @type {Record<string, ["up" | "across", number]>} */
const KEYS = { ArrowUp: ["up", 1], ArrowDown: ["up", -1], ArrowRight: ["across", 1], ArrowLeft: ["across", -1] };
const LARGE_STEP = 10;
const MOST_TAB_STOPS = 12;

/** The smallest of … 0.5, 1, 5, 10 … that is at least `size`. @type {(size: number) => number} */
function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return [power, 5 * power].find((step) => step >= size) ?? 10 * power;
}

/** Drops the binary dust, so that 0.1 + 0.2 reads 0.3. @type {(value: number, step: number) => number} */
const clean = (value, step) => (Math.abs(value) < step * 1e-9 ? 0 : Number(value.toPrecision(15)));

export class Handles {
  /** @param {Chart} chart @param {Board} board */
  constructor(chart, board) {
    this.board = board;
    const end = make("span", { tabindex: -1 });
    this.skip = button(say("skip"), () => end.focus(), { class: "b-skip" });
    this.groups = /** @type {Handle[]} */ (chart.layers.filter((layer) => layer.kind === "Handle")).map((handle) => ({
      handle,
      element: make("div"),
      grips: /** @type {Grip[]} */ ([]),
    }));
    this.element = make("div", {}, this.skip, ...this.groups.map((group) => group.element), end);
    this.element.addEventListener("pointerdown", (event) => event.target !== this.skip && this.grab(event));
    // Otherwise a quick drag counts as a flick, and the next tap only stops it.
    this.element.addEventListener("touchstart", (event) => event.target !== this.skip && event.preventDefault(), { passive: false });
    /** @type {Frame | null} */
    this.frame = null;
  }

  get grips() {
    return this.groups.flatMap((group) => group.grips).filter((grip) => !grip.element.hidden);
  }

  /** @param {Frame} frame */
  update(frame) {
    const { replay } = this.board;
    this.frame = frame;
    let stops = 0;
    // In a crowd, the other handles are hidden during a drag, and catch up when it ends.
    const only = !this.skip.hidden && this.element.matches(".b-dragging") ? document.activeElement : null;
    for (const { handle, element, grips } of this.groups) {
      const [x, y] = replay.shows(handle) ? [replay.numbers(handle.x), replay.numbers(handle.y)] : [[], []];
      resize(grips, Math.max(x.length, y.length), (row) => this.create(handle, row, element));
      for (const grip of grips) {
        if (!only || grip.element === only) this.place(grip, frame.toX(x[grip.row] ?? x[0]), frame.toY(y[grip.row] ?? y[0]), frame);
      }
      if (!handle.extra) stops += grips.filter((grip) => !grip.element.hidden).length;
    }
    if (this.skip.hidden !== stops <= MOST_TAB_STOPS) this.skip.hidden = stops <= MOST_TAB_STOPS;
  }

  /** @param {Handle} handle @param {number} row @param {HTMLElement} parent @returns {Grip} */
  create(handle, row, parent) {
    const { model, spec } = this.board;
    const { up, across, extra } = handle;
    const drags = [up, across].filter((drag) => drag !== null);
    const input = spec.inputs[drags[0].input];
    const name = handle.label || input.label;
    const spoken = {
      role: "slider",
      tabindex: 0,
      "aria-label": input.column ? `${name}, ${model.rowName(row)}` : name,
      "aria-orientation": up ? "vertical" : "horizontal",
      "aria-valuemin": decimal(input.low),
      "aria-valuemax": decimal(input.high),
    };
    const moves = up && across ? "move" : up ? "ns-resize" : "ew-resize";
    const element = make("div", { class: "b-handle", style: `cursor:${moves}`, ...(extra ? { "aria-hidden": "true" } : spoken) });
    // Its place on the axis is not its input's value, as for a residual that moves a prediction.
    element.classList.toggle("b-indirect", drags.some(({ gain }) => gain !== 1));
    const grip = { element, handle, row, x: NaN, y: NaN, drags, said: [] };
    element.addEventListener("keydown", (event) => this.nudge(grip, event));
    element.addEventListener("keyup", (event) => event.key in KEYS && model.finish());
    element.addEventListener("blur", () => !this.element.matches(".b-dragging") && model.finish());
    parent.append(element);
    return grip;
  }

  /** @param {Grip} grip @param {number} x @param {number} y @param {Frame} frame */
  place(grip, x, y, frame) {
    const { element, handle, drags } = grip;
    if (element.hidden !== Number.isNaN(x + y)) element.hidden = !element.hidden;
    // A handle stays within reach at the edge while its value is out of view.
    [x, y] = [Math.max(0, Math.min(frame.width, x || 0)), Math.max(0, Math.min(frame.height, y || 0))];
    // Not a transform: hundreds of those slow every frame, even while they hold still.
    if (x !== grip.x) element.style.left = `${x}px`;
    if (y !== grip.y) element.style.top = `${y}px`;
    [grip.x, grip.y] = [x, y];
    if (handle.extra) return;
    const { model, spec, moving } = this.board;
    if (model.renames && spec.inputs[drags[0].input].column && !moving) {
      setAttribute(element, "aria-label", `${handle.label || model.label(drags[0].input)}, ${model.rowName(grip.row)}`);
    }
    const values = drags.map((drag) => this.value(drag, grip.row));
    if (values.every((value, i) => value === grip.said[i])) return;
    grip.said = values;
    const text = drags.map(({ input }, i) => `${model.label(input)} ${show(values[i], 7)}`).join(notation.separator);
    setAttribute(element, "aria-valuenow", decimal(values[0]));
    setAttribute(element, "aria-valuetext", text);
  }

  /** @param {Drag} drag @param {number} row */
  value({ input }, row) {
    const data = this.board.model.values[input];
    return data[row] ?? data[0];
  }

  /** @param {Grip} grip @param {"up" | "across"} direction @returns {Track | null} */
  track({ handle, row }, direction) {
    const drag = handle[direction];
    if (!drag || !this.frame) return null;
    const gains = this.board.replay.numbers(drag.gain);
    const perPixel = (direction === "up" ? this.frame.perY : this.frame.perX) / (gains[row] ?? gains[0]);
    if (!Number.isFinite(perPixel)) return null;
    const step = this.board.spec.inputs[drag.input].step ?? roundStep(Math.abs(perPixel));
    return { input: drag.input, start: this.value(drag, row), perPixel, step };
  }

  /** @param {PointerEvent} down */
  grab(down) {
    const { model } = this.board;
    if (down.button || !down.isPrimary) return;
    down.preventDefault();
    // Touch targets overlap, so take the nearest rather than the topmost.
    const { left, top } = this.element.getBoundingClientRect();
    /** @type {(grip: Grip) => number} */
    const distance = ({ x, y, handle }) => Math.hypot(left + x - down.clientX, top + y - down.clientY) + (handle.extra ? 14 : 0);
    const grip = this.grips.reduce((best, other) => (distance(other) <= distance(best) ? other : best));
    const { element, row } = grip;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    element.focus({ preventScroll: true, focusVisible: false });
    element.setPointerCapture(down.pointerId);
    model.finish();
    const tracks = [this.track(grip, "up"), this.track(grip, "across")];
    this.element.classList.add("b-dragging");
    model.change({}, "moving");
    const gesture = new AbortController();
    const { signal } = gesture;
    /** @param {PointerEvent} move */
    const follow = (move) => {
      if (move.pointerId !== down.pointerId || !element.isConnected) return;
      /** @type {Values} */
      const changes = {};
      for (const [i, pixels] of [down.clientY - move.clientY, move.clientX - down.clientX].entries()) {
        if (!tracks[i]) continue;
        const { input, start, perPixel, step } = tracks[i];
        const snapped = clean(Math.round((start + pixels * perPixel) / step) * step, step);
        Object.assign(changes, model.cell(input, row, Math.abs(pixels) < 2 ? start : snapped));
      }
      if (!same(changes, model.values)) model.change(changes, "moving");
    };
    /** @param {PointerEvent} up */
    const release = (up) => {
      if (up.pointerId !== down.pointerId) return;
      gesture.abort();
      this.element.classList.remove("b-dragging");
      model.finish();
    };
    // On the window, so that the drag ends even if a dialog opens over the handle.
    addEventListener("pointermove", follow, { signal });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) addEventListener(type, release, { signal });
  }

  /** @param {Grip} grip @param {KeyboardEvent} event */
  nudge(grip, event) {
    if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { model } = this.board;
    const [direction, sign] = KEYS[event.key];
    const track = this.track(grip, direction) ?? this.track(grip, direction === "up" ? "across" : "up");
    if (!track) return;
    const distance = sign * Math.sign(track.perPixel) * track.step * (event.shiftKey ? LARGE_STEP : 1);
    model.change(model.cell(track.input, grip.row, clean(track.start + distance, track.step)), "moving");
  }
}
