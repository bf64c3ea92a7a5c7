// One board: lays out the parts, and passes each change on to the views, storage and the server.
import { chartView } from "./chart.js";
import { buttonView, controlView, historyView } from "./controls.js";
import { button, make, setAttribute, setText } from "./dom.js";
import { say, speak } from "./language.js";
import { read, same } from "./link.js";
import { Model } from "./model.js";
import { checklistView, gridView, noteView, readoutView } from "./readouts.js";
import { Replay } from "./replay.js";
import { SavedValues } from "./saved_values.js";
import { Server } from "./server.js";
import { tableView } from "./table.js";
/** @import { Phase } from "./model.js" */

/** Each kind of part: where it goes, and what draws it. @type {Record<string, [string, (part: any, board: Board) => View]>} */
const KINDS = {
  Control: ["controls", controlView],
  Button: ["controls", buttonView],
  Tip: ["tips", noteView],
  Checklist: ["tips", checklistView],
  Readout: ["readouts", readoutView],
  Chart: ["stage", chartView],
  Table: ["stage", tableView],
  Grid: ["stage", gridView],
  Note: ["notes", noteView],
};
const QUIET = { paused: 300, done: 60 }; // ms without an edit before Plotly draws the whole figure
const OVER_CHARTS = ".b-status, .b-top, .b-controls, .b-readouts > *, .b-notes, figcaption";
/** Updates already applied, which a board that is built again must not repeat. */
const taken = new Set();

export class Board {
  /** @param {Component<BoardData>} component @param {Values} [kept] the values, if only the scene has changed */
  constructor(component, kept) {
    const { data, parentElement } = component;
    this.data = data;
    this.source = data.spec;
    /** @type {Spec} */
    this.spec = JSON.parse(data.spec);
    speak(this.spec);
    this.saved = new SavedValues(this.spec, data);
    const { values, note } = this.saved.open();
    this.model = new Model(this.spec, kept ?? values);
    this.model.onChange = (phase) => this.changed(phase);
    this.replay = new Replay(this.spec);
    this.server = new Server(this.model, component);
    this.timer = 0;
    /** While its marks are about to glide in, Plotly need only draw the axes. */
    this.arriving = false;
    /** @type {HTMLElement[]} */
    this.held = [];

    /** @type {Record<string, HTMLElement>} */
    const zones = {};
    for (const name of ["tabs", "tips", "readouts", "controls", "stage", "notes"]) zones[name] = make("div", { class: `b-${name}` });
    this.status = make("span", { role: "status" });
    this.say(note);
    this.restore = button(say("restore"), () => {
      this.model.change(this.saved.restore(this.model.values) ?? {}, "replaced");
      this.focus();
    });
    this.element = make("section", { class: "board", "data-board": data.key, "data-guided": String(this.spec.guided), "aria-label": say("board") });
    this.history = historyView(this);
    this.element.append(
      make("p", { class: "b-status" }, this.status, this.restore),
      make("div", { class: "b-top" }, zones.tabs, zones.tips, this.history.element),
      zones.controls,
      zones.readouts,
      zones.stage,
      zones.notes,
    );
    // A view is built when it is first shown; until then a comment holds its place.
    this.slots = this.spec.parts.map((part) => {
      const zone = "input" in part && part.input === "view" ? "tabs" : KINDS[part.kind][0];
      return { part, place: zones[zone].appendChild(new Comment()), view: /** @type {View | null} */ (null) };
    });
    parentElement.append(this.element);
    this.server.tell();
  }

  get moving() {
    return this.model.phase === "moving";
  }

  /** @param {Component<BoardData>} component */
  hear(component) {
    const { late } = (this.data = component.data);
    const update = this.server.hear(component);
    this.replay.setLate(late);
    setAttribute(this.element, "data-theme", getComputedStyle(this.element).colorScheme);
    this.update();
    if (update && !taken.has(update.id)) this.accept(update);
    else if (!this.timer && !this.moving) this.settle(false);
    this.server.catchUp();
  }

  /** @param {PendingUpdate} update */
  accept({ id, basis, link, note }) {
    taken.add(id);
    const values = this.model.merged(read(this.spec, basis), read(this.spec, link));
    if (values) this.model.change(values, "replaced");
    this.say(values ? note : say("overtaken"));
  }

  focus() {
    this.element.tabIndex = -1;
    this.element.focus({ preventScroll: true });
  }

  /** @param {string} message */
  say(message) {
    setText(this.status, message);
  }

  /** @param {Phase} phase */
  changed(phase) {
    clearTimeout(this.timer);
    this.timer = 0;
    this.holdStill(phase === "moving");
    this.update();
    if (phase === "moving") return;
    this.say("");
    this.saved.store(this.model.values);
    this.saved.showInAddress(this.model.values);
    if (phase !== "paused") this.server.tell();
    if (phase === "replaced") return this.settle(true);
    this.timer = setTimeout(() => {
      this.timer = 0;
      this.server.tell();
      this.settle(false);
    }, QUIET[phase]);
  }

  /** Text that wraps differently must not move a chart under the hand. @param {boolean} hold */
  holdStill(hold) {
    if (hold === this.held.length > 0) return;
    for (const { style } of this.held) style.height = "";
    this.held = hold ? [.../** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll(OVER_CHARTS))] : [];
    const heights = this.held.map((element) => getComputedStyle(element).height);
    this.held.forEach(({ style }, i) => (style.height = heights[i]));
  }

  update() {
    const { replay, model } = this;
    replay.set(model.values);
    replay.waiting = !same(model.values, this.server.has, this.spec.lateInputs);
    setAttribute(this.element, "data-unheard", this.moving || !same(model.values, this.server.has));
    for (const slot of this.slots) {
      const shown = replay.shows(slot.part);
      if (shown && !slot.view) {
        slot.view = KINDS[slot.part.kind][1](slot.part, this);
        slot.place.after(slot.view.element);
      } else if (!shown && slot.view) {
        slot.view.dispose?.();
        slot.view.element.remove();
        slot.view = null;
      }
      slot.view?.update();
    }
    this.history.update();
  }

  /** @param {boolean} refit */
  settle(refit) {
    this.restore.hidden = !this.saved.earlier(this.model.values).length;
    this.saved.showInAddress(this.model.values);
    for (const { view } of this.slots) view?.settle?.(refit);
  }

  /** Where the marks are now, for the next board to glide from. */
  outlines() {
    return this.slots.flatMap(({ view }) => view?.outlines?.() ?? []);
  }

  /** Draw for the first time. @param {Component<BoardData>} component @param {[string, Outline][]} outlines */
  arrive(component, outlines) {
    const glides = outlines.length > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.arriving = glides;
    this.hear(component);
    this.arriving = false;
    if (!glides) return;
    /** Each old mark becomes one new mark at most. @param {string} look */
    const take = (look) => {
      const index = outlines.findIndex(([other]) => other === look);
      return index < 0 ? undefined : outlines.splice(index, 1)[0][1];
    };
    for (const { view } of this.slots) view?.glide?.(take);
  }

  dispose() {
    clearTimeout(this.timer);
    clearTimeout(this.server.timer);
    for (const { view } of this.slots) view?.dispose?.();
    this.element.remove();
  }
}
