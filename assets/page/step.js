// Keeps what is new in view, where a step's words scroll beside or under its picture.
import { ALERT, MARKDOWN } from "./streamlit.js";

/** @type {Element | null} */
let words = null;
let seen = { prompt: "", feedback: "" };
/** The feedback that has come since the step opened. @type {Element | undefined} */
let latest;
const showLatest = () => latest?.scrollIntoView({ block: "nearest", behavior: "smooth" });
// An answer may bring a second chart, which on a phone takes room from the words.
const resizes = new ResizeObserver(showLatest);

function look() {
  if (!words) return;
  // The keys can scroll a formula that is too wide only if it can take the focus.
  for (const formula of words.querySelectorAll(".katex-display")) if (formula.scrollWidth > formula.clientWidth) formula.setAttribute("tabindex", "0");
  const feedback = [...words.querySelectorAll(`${ALERT}, .complaint`)].at(-1);
  const now = { prompt: words.querySelector(MARKDOWN)?.textContent ?? "", feedback: feedback?.textContent ?? "" };
  if (now.prompt !== seen.prompt) {
    latest = undefined;
    words.scrollTo(0, 0);
  } else if (now.feedback !== seen.feedback) {
    latest = feedback;
    showLatest();
  }
  seen = now;
}

const observer = new MutationObserver(look);
/** @type {Element | null} */
let code = null;

export function followStep() {
  const linked = /[?&]code=1/.test(location.search) ? document.querySelector(".st-key-code") : null;
  if (linked !== code) setTimeout(() => linked?.scrollIntoView({ block: "center" }), 300); // once the board has its height
  code = linked;

  const found = document.querySelector(".st-key-words");
  if (found === words) return;
  words = found;
  observer.disconnect();
  resizes.disconnect();
  if (!words) return;
  resizes.observe(words);
  observer.observe(words, { subtree: true, childList: true, characterData: true });
  words.setAttribute("aria-live", "polite");
  words.setAttribute("tabindex", "0");
  look();
}
