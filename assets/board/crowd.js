// Other people's boards, behind a chart. They are painted at rest, so a drag costs no more with them.
import { make } from "./dom.js";
import { Replay } from "./replay.js";
import { pathOf, swatch } from "./sketch.js";
/** @import { Board } from "./board.js" */
/** @import { Frame } from "./frame.js" */

const AVERAGE = "rival"; // its role

export class CrowdLayer {
  /** @param {Mark[]} marks @param {Board} board @param {HTMLElement} plot */
  constructor(marks, board, plot) {
    this.marks = marks;
    this.board = board;
    this.plot = plot;
    this.canvas = /** @type {HTMLCanvasElement} */ (make("canvas", { class: "b-crowd", "aria-hidden": "true" }));
    /** What the canvas was last painted from. */
    this.painted = "";
  }

  /** The mark that is drawn once for each of them, if this chart has it. */
  get mark() {
    const { data, replay } = this.board;
    return this.marks.find((mark) => data.crowd && (mark.trace.marker ?? mark.trace.line)?.color === data.crowd.role && replay.shows(mark));
  }

  /** @param {Mark} mark @param {string} color @param {number} weight */
  look({ trace }, color, weight) {
    return trace.marker ? { marker: { symbol: "circle", size: 4 + 3 * weight, color, line: {} } } : { line: { color, width: weight } };
  }

  /** @param {(role: string) => string} colour */
  legend(colour) {
    const [{ crowd }, mark] = [this.board.data, this.mark];
    if (!crowd || !mark) return [];
    const looks = [this.look(mark, colour(`${crowd.role}/0.6`), 1.5), ...(crowd.average ? [this.look(mark, colour(AVERAGE), 4)] : [])];
    return looks.map((look, i) => make("span", {}, swatch(look), crowd.names[i]));
  }

  /** @param {Frame} frame @param {(role: string) => string} colour @param {number} scale */
  draw(frame, colour, scale) {
    const [{ data, model, spec }, { canvas, mark }] = [this.board, this];
    const { crowd } = data;
    const { left, top, width, height } = frame;
    const sources = JSON.stringify(mark ? [crowd, frame.ranges, left, width, height, colour("ink")] : null);
    if (sources === this.painted) return;
    this.painted = sources;
    if (!crowd || !mark) return canvas.remove();
    this.plot.before(canvas);
    canvas.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    canvas.dataset.boards = String(crowd.boards.length);
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(devicePixelRatio, devicePixelRatio);
    const replay = new Replay(spec);
    replay.setLate(data.late);
    /** @type {(numbers: number[], color: string, weight: number) => void} */
    const paint = (numbers, color, weight) => {
      replay.set({ ...model.values, ...Object.fromEntries(crowd.inputs.map((name, i) => [name, [numbers[i]]])) });
      const trace = { ...replay.points(mark), ...this.look(mark, color, weight * scale) };
      const path = new Path2D(pathOf(trace, frame, 0, trace.x.length));
      context.fillStyle = context.strokeStyle = color;
      context.lineWidth = weight * scale;
      if (trace.marker) context.fill(path);
      else context.stroke(path);
    };
    // The more there are, the fainter each is, so that the ink shows where most of them lie.
    const opacity = Math.min(0.6, (mark.trace.marker ? 5 : 2) / Math.sqrt(crowd.boards.length));
    for (const numbers of crowd.boards) paint(numbers, colour(`${crowd.role}/${opacity}`), 1.5);
    if (crowd.average) paint(crowd.average, colour(AVERAGE), 5);
  }
}
