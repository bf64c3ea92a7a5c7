// Every use of what Streamlit does not document, in the browser. Check each one on an upgrade.

const app = document.querySelector("[data-testid=stApp]");
export const [ALERT, MARKDOWN] = ["[data-testid=stAlert]", "[data-testid=stMarkdown]"];

/** Streamlit does not rerun an idle page when its connection returns. @param {() => void} act */
export function onReconnect(act) {
  const state = "data-test-connection-state";
  if (app) new MutationObserver(() => app.getAttribute(state) === "CONNECTED" && act()).observe(app, { attributeFilter: [state] });
}

export const isRunning = () => app?.getAttribute("data-test-script-state") !== "notRunning";

// Streamlit drops a button's press, or the start of an upload, if a rerun follows just after it.
const PRESS = 300; // ms
let pressedAt = -Infinity;
addEventListener("click", ({ target }) => target instanceof Element && !target.closest("a, [data-go]") && (pressedAt = performance.now()), true);
addEventListener("keydown", ({ key }) => key === "Enter" && (pressedAt = performance.now()), true);
addEventListener("change", ({ target }) => target instanceof HTMLInputElement && target.files && (pressedAt = performance.now()), true);
addEventListener("drop", () => (pressedAt = performance.now()), true);
/** How many ms a message must wait, so as not to cost a press. */
export const timeToWait = () => Math.max(0, pressedAt + PRESS - performance.now());

// Streamlit stores the viewer's theme under the path that the tab was opened at.
/** @type {(path: string) => string} */
const themeKey = (path) => `stActiveTheme-${path}-v2`;
const [{ name: openedAt = location.href } = {}] = performance.getEntriesByType("navigation");
/** @type {string | null | undefined} */
let theme;

/** Tell our styles the theme, and store a new choice of it for every page. @param {string[]} paths */
export function shareTheme(paths) {
  if (app) document.documentElement.dataset.theme = getComputedStyle(app).colorScheme;
  try {
    const chosen = localStorage.getItem(themeKey(new URL(openedAt).pathname));
    const changed = theme !== undefined && chosen !== theme;
    theme = chosen;
    if (!changed || !chosen) return;
    for (const path of paths.flatMap((one) => [one, one.replace(/\/$/, "")])) localStorage.setItem(themeKey(path), chosen);
  } catch {
    return; // storage is blocked
  }
}

// On a narrow screen the menu lies over the page, and Streamlit leaves it open.
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.closest("[data-testid=stSidebarNav] a") || innerWidth > 768) return;
  /** @type {HTMLElement | null} */ (document.querySelector("[data-testid=stSidebarCollapseButton] button"))?.click();
});

// Streamlit's copy buttons need `navigator.clipboard`, which a page on plain HTTP lacks.
/** @param {string} text */
async function writeText(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  if (!copied) throw new Error("The browser refused to copy.");
}
if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } });
