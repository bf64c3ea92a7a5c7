// The page's line to Python (app/browser.py): reports the tab's state, and does what Python asks.
import { currentQuery, setQuery } from "../board/address.js";
import { make, newId } from "../board/dom.js";
import { GLIDE } from "../board/glide.js";
import { startOver } from "../board/storage.js";
import { apply, contents, done } from "./browser_storage.js";
import "./buttons.js";
import "./clicker.js";
import "./downloads.js";
import "./glossary.js";
import { followStep } from "./step.js";
import { onReconnect, shareTheme, timeToWait } from "./streamlit.js";

const PATIENCE = 3000; // ms before a report is taken to be lost
/** @type {Component<null> | undefined} */
let reporter;
/** @type {PageRequest | undefined} */
let request;
let sent = { id: "", content: "" };
let timer = 0;
let reconnected = false;
/** @type {{ path: string, files: [string, number][] }} */
let chosen = { path: "", files: [] };

/** The home page's address, and this page's path under it. Home has no path of its own. */
function whereAmI() {
  const here = location.origin + location.pathname;
  const last = here.slice(here.lastIndexOf("/") + 1);
  const path = request?.paths.includes(last) ? last : "";
  return { path, base: path ? here.slice(0, -path.length) : here.replace(/\/?$/, "/") };
}

function report(again = false) {
  if (!reporter || !request) return;
  if (timeToWait()) return void setTimeout(() => report(again), timeToWait());
  const where = whereAmI();
  // While another page is on its way, Streamlit would send the report to the old one, and go back there.
  if (where.path !== request.path && !again) return;
  if (chosen.path !== where.path) chosen = { path: where.path, files: [] };
  const state = { ...contents(request.kinds), ...where, query: currentQuery(), files: chosen.files };
  const content = JSON.stringify([state, done.size]);
  clearTimeout(timer);
  if (content !== sent.content || again) {
    sent = { id: newId(), content };
    const asked = [...request.changes, ...request.commands].map(({ id }) => id);
    reporter.setStateValue("report", { ...state, id: sent.id, done: asked.filter((id) => done.has(id)) });
  }
  if (request.heard !== sent.id) timer = setTimeout(() => report(true), PATIENCE);
}

/** @param {Command} command */
function obey({ id, query, path, replaces, download, text, clear }) {
  if (done.has(id)) return;
  done.add(id);
  if (clear) startOver();
  if (download) {
    const href = URL.createObjectURL(new Blob([text ?? ""], { type: "application/json" }));
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  if (query === undefined || path !== whereAmI().path) return;
  if (typeof replaces !== "string") setQuery(query, "pushState");
  else if (sameQuery(replaces, currentQuery())) setQuery(query, "replaceState");
}

/** @type {(a: string, b: string) => boolean} */
const sameQuery = (a, b) => String(new URLSearchParams(a)) === String(new URLSearchParams(b));

// A link to another place on this page (app/navigation.py).
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest('[data-go], a[href^="?"]') : null;
  if (!(link instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hasAttribute("aria-current")) return;
  const query = link.dataset.go ?? link.getAttribute("href")?.slice(1);
  setQuery(`${query}&${"withValues" in link.dataset ? currentQuery() : ""}`, "pushState");
  report();
});
addEventListener("popstate", () => report());
// Another tab has changed something. The trial entry of `works` must not set tabs off in turn.
addEventListener("storage", ({ key }) => !key?.endsWith("/trial") && report());
// A report reruns the whole page, which a new session needs before it can hear anything else.
addEventListener("board-unheard", () => report(true));
onReconnect(() => {
  reconnected = true;
  report(true);
});

// An uploader tells Python nothing of a file that it refuses for its size.
const SMALLEST_LIMIT = 2e6; // bytes; any uploader takes this much
/** @param {FileList | null | undefined} files */
function noteFiles(files) {
  if (!files?.length) return;
  chosen = { path: whereAmI().path, files: [...files].filter(({ size }) => size > SMALLEST_LIMIT).map(({ name, size }) => [name, size]) };
  report();
}
addEventListener("change", ({ target }) => target instanceof HTMLInputElement && noteFiles(target.files), true);
addEventListener("drop", ({ dataTransfer }) => noteFiles(dataTransfer?.files), true);

/** Python mounts this twice: once with no data, to hear reports, and once with its request. @param {Component<any>} component */
export default function render(component) {
  if (!component.data) {
    reporter = component;
    return report();
  }
  const before = request;
  const { changes, commands, kinds, heard, paths, patience = GLIDE + 100 } = (request = /** @type {PageRequest} */ (component.data));
  document.documentElement.lang = request.language;
  apply(changes);
  commands.forEach(obey);
  const asked = [...changes, ...commands];
  if (reconnected && heard === sent.id) {
    // A new session ignores a tap in a fragment that it has yet to draw. Another report brings it along.
    reconnected = false;
    report(true);
  }
  // If Python only waits to hear "done", its rerun would make the picture's glide stutter.
  if (asked.length && asked.every(({ id }) => done.has(id)) && heard === sent.id && String(kinds) === String(before?.kinds)) {
    clearTimeout(timer);
    timer = setTimeout(report, patience);
  } else report(Boolean(before?.heard) && !heard); // a new session has heard nothing yet
  shareTheme(paths.map((path) => new URL(whereAmI().base + path).pathname));
  followStep();
}
