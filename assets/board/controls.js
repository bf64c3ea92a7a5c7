// Choices, sliders and buttons.
import { button, make, newId, setAttribute, setText } from "./dom.js";
import { say } from "./language.js";
import { fill, show } from "./text.js";
/** @import { Board } from "./board.js" */

/** @type {(control: Control, board: Board) => View} */
export const controlView = (control, board) => (board.spec.inputs[control.input].options.length ? choiceView : sliderView)(control, board);

/** @type {(control: Control, board: Board) => View} */
function choiceView({ input }, { spec, model }) {
  const { label, options } = spec.inputs[input];
  const name = newId();
  const radios = options.map((_, i) => {
    const radio = make("input", { type: "radio", name });
    radio.addEventListener("change", () => model.change({ [input]: [i] }, "replaced"));
    return radio;
  });
  const segments = make("span", { class: "b-segments" }, ...radios.map((radio, i) => make("label", {}, radio, options[i])));
  const element = make("div", { class: "b-choice", role: "radiogroup", "aria-label": label }, make("span", { "aria-hidden": "true" }, label), segments);
  function update() {
    const chosen = radios[model.values[input][0]];
    if (!chosen.checked) chosen.checked = true;
  }
  return { element, update };
}

/** @type {(control: Control, board: Board) => View} */
function sliderView({ input, text }, { spec, model, replay }) {
  const { label, low, high, step } = spec.inputs[input];
  const range = make("input", { type: "range", role: "slider", min: low, max: high, step: step ?? "any", "aria-label": label });
  const output = make("span", { class: "b-output", "aria-hidden": "true" });
  range.addEventListener("input", () => model.change({ [input]: [range.valueAsNumber] }, "moving"));
  // "change" does not fire when the thumb comes back to where it began.
  for (const type of ["change", "pointerup", "blur"]) range.addEventListener(type, () => model.finish());
  function update() {
    const [value] = model.values[input];
    if (range.valueAsNumber !== value) range.valueAsNumber = value;
    setText(output, text ? fill(replay, text) : show(value));
    setAttribute(range, "aria-valuenow", value);
    setAttribute(range, "aria-valuetext", output.textContent);
  }
  return { element: make("label", { class: "b-slider" }, label, range, output), update };
}

/** @type {(part: Button, board: Board) => View} */
export function buttonView({ label, changes }, { model, replay }) {
  const element = button(label, () => {
    const entries = Object.entries(changes).map(([name, ref]) => [name, replay.numbers(ref).map((x) => model.allowed(name, x))]);
    model.change(Object.fromEntries(entries), "replaced");
  });
  return { element, update() {} };
}

/** @type {(part: any) => boolean} */
const changesValues = (part) => ["Control", "Button", "Table", "Handle"].includes(part.kind) || Boolean(part.layers?.some(changesValues));

/** Undo, redo and reset, by button and by keyboard. @type {(board: Board) => View} */
export function historyView({ model, spec, element: root }) {
  const undo = button(say("undo"), () => model.travel("past"));
  const redo = button(say("redo"), () => model.travel("future"));
  const element = make("div", { class: "b-history" }, undo, redo, button(say("reset"), () => model.reset()));
  root.style.setProperty("--reset-letters", String(say("reset").length)); // a step keeps room for it
  element.hidden = !spec.parts.some(changesValues);
  root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    model.travel(key === "y" || event.shiftKey ? "future" : "past");
  });
  function update() {
    // Not `disabled`, which would drop the keyboard's focus.
    setAttribute(undo, "aria-disabled", !model.past.length && model.values === model.rest);
    setAttribute(redo, "aria-disabled", !model.future.length);
  }
  return { element, update };
}
