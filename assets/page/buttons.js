// Buttons in plain HTML that need no server: one prints the page, and one copies its text.
import { isRunning } from "./streamlit.js";

const SAID = 2000; // ms for which a button says that it has copied
const POLL = 200; // ms
let waiting = 0;

/** A worksheet's pictures arrive after its words. */
function printWhenDrawn() {
  clearTimeout(waiting);
  if (isRunning() || document.querySelector('[class*="st-key-figure-"]:not(:has(.board))')) waiting = setTimeout(printWhenDrawn, POLL);
  else print();
}

addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if ("print" in target.dataset) printWhenDrawn();
  if (!target.dataset.copy) return;
  const label = (target.dataset.label ??= String(target.textContent));
  target.textContent = await navigator.clipboard.writeText(target.dataset.copy).then(() => "Copied", () => "Copy it by hand");
  setTimeout(() => (target.textContent = label), SAID);
});
