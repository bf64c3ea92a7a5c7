// The editable table: real inputs, in step with the charts on every keystroke.
import { button, make, resize, setAttribute, setText } from "./dom.js";
import { say } from "./language.js";
import { problem } from "./link.js";
import { textView } from "./readouts.js";
import { fill, typeable } from "./text.js";
import { DIGIT, textWidth } from "./ticks.js";
import { narrowed, readNumber } from "./typed.js";
/** @import { Board } from "./board.js" */

const MOST_PASTED = 100_000; // characters
const [NARROWEST, LETTER] = [3.6, 0.48]; // em
const MOST_DIGITS = 8; // that an editable cell widens for

/** @type {(table: Table, board: Board) => View} */
export function tableView(table, board) {
  const { model, spec, replay } = board;
  const resizable = !spec.rows.names.length && !spec.guided;
  const computed = Object.values(table.computed);
  const headings = [...table.edit, ...Object.keys(table.computed)];
  /** @type {View[]} */
  const texts = [];
  /** @type {(element: HTMLElement, template: string) => HTMLElement} */
  const live = (element, template) => texts[texts.push(textView(element, template, board)) - 1].element;
  const spare = () => (resizable ? [make("td", { class: "b-spare" })] : []);
  const labelled = ["", ...table.edit].map((name) => ({ name, cell: make("th", { scope: "col" }) }));
  const head = make("tr", {}, ...labelled.map(({ cell }) => cell));
  head.append(...Object.keys(table.computed).map((text) => live(make("th", { scope: "col" }), text)), ...spare());
  const totals = Object.entries(table.totals).map(([label, cells]) => {
    const colspan = headings.length + 1 - cells.length;
    const heading = make("th", { scope: "row", colspan, style: `grid-column:span ${colspan}` }, label);
    return make("tr", {}, heading, ...cells.map((text) => live(make("td"), text)), ...spare());
  });
  const body = make("tbody");
  const scroller = make("div", { class: "b-scroll" }, make("table", {}, make("thead", {}, head), body, make("tfoot", {}, ...totals)));
  const complaint = make("p", { class: "b-complaint", role: "alert" });
  const add = button(say("add"), () => {
    if (model.rowCount >= spec.rows.most) return complain(say("full", { most: spec.rows.most }));
    model.changeRows((column, name) => [...column, spec.inputs[name].fresh ?? column[column.length - 1]]);
    rows[rows.length - 1].element.scrollIntoView({ block: "nearest" });
  });
  const hint = make("span", {}, say("hint"));
  const foot = make("div", { class: "b-table-foot" }, ...(resizable ? [add] : []), hint);
  const element = make("div", { class: "b-table", style: `flex-grow:${table.grow}` }, scroller, complaint, foot);

  /** @type {{ element: HTMLElement, cells: ReturnType<typeof editable>[], outputs: HTMLElement[], renumber: () => void }[]} */
  const rows = [];
  /** @type {HTMLElement | null} */
  let marked = null;

  /** @param {string} message @param {HTMLElement | null} input */
  function complain(message, input = null) {
    marked?.removeAttribute("aria-invalid");
    marked = input;
    marked?.setAttribute("aria-invalid", "true");
    setText(complaint, message);
  }

  /** @param {number} row @param {number} column */
  function editable(row, column) {
    const name = table.edit[column];
    const label = () => `${model.label(name)}, ${model.rowName(row)}`;
    const input = make("input", { type: "text", autocomplete: "off", spellcheck: "false", "aria-label": label() });
    const current = () => model.values[name][row];
    let [shown, entered, reason] = [NaN, NaN, ""];

    function display() {
      shown = entered = current();
      input.value = typeable(shown);
      reason = "";
    }

    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", () => {
      const typed = readNumber(input.value);
      reason = typeof typed === "string" ? typed : problem(spec, name, typed);
      // Unreadable text counts as no edit: "300,000" passes through 300 on its way.
      shown = reason ? entered : Number(typed);
      complain("");
      model.change({ [name]: model.values[name].with(row, shown) }, "paused");
    });
    function leave() {
      if (row >= model.rowCount) return;
      if (reason) complain(say("back", { cell: label(), problem: reason, value: typeable(entered) }), input);
      display();
      model.finish();
    }
    input.addEventListener("blur", leave);
    input.addEventListener("keydown", (event) => {
      // Unreadable text is not in the history, so undoing it must not undo the edit before it too.
      const undo = reason && event.key === "z" && (event.ctrlKey || event.metaKey);
      if (event.key === "Escape" || undo) {
        event.preventDefault();
        event.stopPropagation();
        model.change(model.cell(name, row, entered), "done");
        display();
      }
      const move = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!move) return;
      event.preventDefault();
      leave();
      (rows[row + move]?.cells[column].input ?? input).select();
      rows[row + move]?.cells[column].input.focus();
    });
    input.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const block = /[\t\n;]|,\s/.test(narrowed(text).trim());
      if (!block || spec.guided) return;
      event.preventDefault();
      if (text.length > MOST_PASTED) return complain(say("tooMuch", { most: spec.rows.most }));
      leave();
      complain("");
      board.say(say("reading"));
      board.server.read(text, row, column, table.edit.slice(column));
    });
    return { input, label, update: () => current() !== shown && display() };
  }

  /** @param {number} row */
  function createRow(row) {
    const cells = table.edit.map((_, column) => editable(row, column));
    const outputs = computed.map(() => make("td"));
    const heading = make("th", { scope: "row" }, model.rowNames[row] ?? String(model.rowNumber(row)));
    const line = make("tr", {}, heading, ...cells.map(({ input }) => make("td", { class: "b-cell" }, input)), ...outputs);
    function remove() {
      if (model.rowCount === 1) return complain(say("lastRow"));
      complain("");
      if (row === model.rowCount - 1) add.focus();
      model.changeRows((column) => column.toSpliced(row, 1));
    }
    const remover = button("×", remove, { "aria-label": say("remove", { row: model.rowName(row) }) });
    if (resizable) line.append(make("td", { class: "b-spare" }, remover));
    function renumber() {
      setText(heading, model.rowNames[row] ?? String(model.rowNumber(row)));
      setAttribute(remover, "aria-label", say("remove", { row: model.rowName(row) }));
      for (const { input, label } of cells) setAttribute(input, "aria-label", label());
    }
    body.append(line);
    line.addEventListener("contentvisibilityautostatechange", (event) => line.classList.toggle("b-unseen", "skipped" in event && event.skipped === true));
    return { element: line, cells, outputs, renumber };
  }

  /** Rows are laid out one by one, so they are told how wide the columns have to be. */
  function fitColumns() {
    const lines = [...rows.map((row) => row.element), ...totals].map((line) => [...line.querySelectorAll("td:not(.b-spare)")]);
    // On a touch screen the cells to type in have larger letters than the rest.
    const [typed, plain] = [rows[0]?.cells[0]?.input ?? scroller, scroller].map((one) => parseFloat(getComputedStyle(one).fontSize));
    const larger = typed > plain ? typed / plain : 1;
    const widths = headings.map((_, i) => {
      const words = head.children[i + 1].textContent.split(" ").map((word) => textWidth(word, LETTER) + 0.4);
      const numbers =
        i < table.edit.length
          ? rows.map(({ cells }) => (Math.min(MOST_DIGITS, cells[i].input.value.length) + 1) * larger)
          : lines.map((line) => textWidth(line.at(i - headings.length)?.textContent ?? "") / DIGIT);
      return Math.max(NARROWEST, ...words, Math.max(...numbers) * DIGIT + 0.4);
    });
    const columns = widths.map((width) => `minmax(${width}em,1fr)`).join(" ");
    const least = widths.reduce((sum, width) => sum + width, resizable ? 5.2 : 0);
    const first = model.rowNames.length ? "minmax(0,3fr)" : "3.3em";
    setAttribute(scroller, "style", `--least:${least}em;--columns:${first} ${columns} ${resizable ? "var(--spare)" : ""}`);
  }

  function update() {
    resize(rows, model.rowCount, createRow);
    for (const { name, cell } of labelled) setText(cell, model.label(name));
    if (model.renames && !board.moving) for (const row of rows) row.renumber();
    for (const [row, { element: line, cells, outputs }] of rows.entries()) {
      for (const cell of cells) cell.update();
      // A drag leaves the rows that are out of sight until it ends.
      if (!board.moving || !line.classList.contains("b-unseen")) outputs.forEach((output, i) => setText(output, fill(replay, computed[i], row)));
    }
    setAttribute(element, "data-moving", board.moving);
    for (const text of texts) text.update();
    if (!board.moving) fitColumns();
    setAttribute(add, "aria-disabled", model.rowCount >= spec.rows.most);
  }

  return { element, update };
}
