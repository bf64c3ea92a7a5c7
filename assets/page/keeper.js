// Reports the learner's saved work to Python, and makes the changes that Python asks for.
import { newId } from "../board/dom.js";
import { keys, load, save, works } from "../board/storage.js";
import "./clicker.js";

/** @typedef {{ kinds: string[], heard: string, changes: [string, [string, string | null]][] }} Wish */

const PATIENCE = 3000; // ms before a report is taken to be lost
/** Changes already made. A rerun may ask again before it has heard so. @type {Set<string>} */
const made = new Set();
/** @type {Component<Wish>} */
let latest;
let sent = { id: "", content: "" };
let timer = 0;

function report(again = false) {
  const { kinds, changes, heard } = latest.data;
  const wanted = keys().filter((key) => kinds.includes(key.split("/")[0]));
  const state = { kinds, entries: wanted.map((key) => [key, load(key)]), blocked: !works() };
  const content = JSON.stringify([state, made.size]);
  clearTimeout(timer);
  if (content !== sent.content || again) {
    sent = { id: newId(), content };
    latest.setStateValue("report", { ...state, id: sent.id, done: changes.map(([id]) => id) });
  }
  if (heard !== sent.id) timer = setTimeout(() => report(true), PATIENCE);
}

// Another tab has changed something. The trial entry of `works` must not set tabs off in turn.
addEventListener("storage", ({ key }) => latest && !key?.endsWith("/trial") && report());
// A report reruns the whole page, which a restarted server needs before it can hear the board.
addEventListener("board-unheard", () => latest && report(true));

/** @param {Component<Wish>} component */
export default function render(component) {
  const restarted = latest?.data.heard && !component.data.heard;
  latest = component;
  for (const [id, [key, text]] of component.data.changes) {
    if (made.has(id)) continue;
    made.add(id);
    for (const each of key === "*" ? keys() : [key]) save(each, text);
  }
  report(Boolean(restarted));
}
