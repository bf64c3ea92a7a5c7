// A download is made from the server's copy of the board, so it waits for an edit on its way there.
import { isRunning } from "./streamlit.js";

const POLL = 50; // ms
let waiting = 0;
const behind = () => Boolean(document.querySelector("[data-board][data-unheard=true]")) || isRunning();

addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element ? event.target.closest("[class*=st-key-download-] button") : null;
    if (!button || !behind()) return;
    event.stopPropagation();
    // A rerun may replace the button, so it is found again by its key.
    const key = [...(button.closest("[class*=st-key-download-]")?.classList ?? [])].find((name) => name.startsWith("st-key-"));
    const again = () => {
      if (behind()) return void (waiting = setTimeout(again, POLL));
      /** @type {HTMLElement | null} */ (document.querySelector(`.${key} button`))?.click();
    };
    clearTimeout(waiting);
    again();
  },
  true,
);
