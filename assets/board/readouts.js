// The parts that are only read: readouts, checklists, small grids and notes.
import { make, setAttribute, setText } from "./dom.js";
import { fill, format } from "./text.js";
/** @import { Board } from "./board.js" */

/** @type {(readout: Readout, board: Board) => View} */
export function readoutView(readout, { replay }) {
  const [label, number, caption] = ["label", "value", "caption"].map((name) => make("span", { class: `b-${name}` }));
  const element = make("div", { class: "b-readout", ...(readout.metric && { "data-metric": readout.metric }) }, label, number, caption);
  if (readout.role) element.dataset.role = readout.role;
  element.classList.toggle("b-covered", readout.covered);
  function update() {
    const stale = replay.stale(readout.value);
    const value = replay.number(readout.value);
    setText(label, fill(replay, readout.label));
    setText(number, readout.covered ? "?" : stale ? "…" : format(value, `${readout.percent ? "%" : ""}.${readout.digits}`));
    setText(caption, fill(replay, readout.caption));
    setAttribute(element, "data-value", stale || readout.covered ? "" : value);
    setAttribute(element, "data-strong", !replay.stale(readout.strong) && replay.number(readout.strong) === 1);
  }
  return { element, update };
}

/** @type {(checklist: Checklist, board: Board) => View} */
export function checklistView({ conditions, leads }, { replay }) {
  const lines = conditions.map(([words, holds]) => {
    const [tick, text] = [make("span", { class: "b-tick", "aria-hidden": "true" }), make("span")];
    return { words, holds, tick, text, line: make("span", { role: "checkbox", "aria-readonly": "true" }, tick, text) };
  });
  const lead = make("strong");
  function update() {
    let all = true;
    for (const { words, holds, tick, text, line } of lines) {
      const met = !replay.stale(holds) && replay.number(holds) === 1;
      setText(tick, met ? "✓" : "○");
      setText(text, fill(replay, words));
      for (const name of ["data-met", "aria-checked"]) setAttribute(line, name, met);
      all &&= met;
    }
    setText(lead, leads[Number(all)]);
  }
  return { element: make("div", { class: "b-checklist" }, lead, ...lines.map(({ line }) => line)), update };
}

/** Text that follows the values. @type {(element: HTMLElement, template: string, board: Board) => View} */
export const textView = (element, template, { replay }) => ({
  element,
  update: () => setText(element, fill(replay, template)),
});

/** @type {(note: Note, board: Board) => View} */
export const noteView = (note, board) => textView(make("p", note.formula ? { class: "b-formula" } : {}), note.text, board);

/** @type {(grid: Grid, board: Board) => View} */
export function gridView(grid, board) {
  /** @type {View[]} */
  const views = [];
  /** @type {(holder: HTMLElement, content: string | Readout) => HTMLElement} */
  function cell(holder, content) {
    const view = typeof content === "string" ? textView(holder, content, board) : readoutView(content, board);
    if (view.element !== holder) holder.append(view.element);
    views.push(view);
    return holder;
  }
  const rows = grid.rows.map((row) => make("tr", {}, ...row.map((content, i) => cell(i ? make("td") : make("th", { scope: "row" }), content))));
  const header = make("tr", {}, ...grid.header.map((text) => cell(make("th", { scope: "col" }), text)));
  const table = make("table", {}, cell(make("caption"), grid.title), make("thead", {}, header), make("tbody", {}, ...rows));
  const element = make("div", { class: "b-grid", style: `flex-grow:${grid.grow}`, tabindex: 0 }, table);
  return { element, update: () => views.forEach((view) => view.update()) };
}
