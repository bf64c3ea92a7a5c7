// Streamlit calls this on every rerun. A board is built once for each scene, and then only told the news.
import { Board } from "./board.js";
import { fetched, make } from "./dom.js";

/** @type {Map<HTMLElement, Board>} */
const boards = new Map();
const styles = fetched(make("link", { rel: "stylesheet", href: new URL("board.css", import.meta.url).href }));
/** @type {Promise<unknown> | undefined} */
let plotly;
/** The server's runs, the latest last. @type {string[]} */
let runs = [];
/** By id, since the answer to an edit does not repeat the scene. @type {Map<string, string>} */
const specs = new Map();
const MOST_SPECS = 100;

// Streamlit may ask for a clean-up while the element is still in use, so look for ourselves.
function sweep() {
  for (const [parent, board] of boards) {
    if (parent.isConnected) continue;
    board.dispose();
    boards.delete(parent);
  }
}

/** @param {Component<BoardData>} given @param {string} plotlyAddress */
export default async function render(given, plotlyAddress) {
  const spec = given.data.spec || specs.get(given.data.specId);
  if (!spec) return undefined; // this code is newer than the board on screen, which will ask again
  specs.delete(given.data.specId); // so that it counts as the latest
  specs.set(given.data.specId, spec);
  for (const id of [...specs.keys()].slice(0, -MOST_SPECS)) specs.delete(id);
  const component = { ...given, data: { ...given.data, spec } };
  plotly ??= fetched(make("script", { src: plotlyAddress }));
  await Promise.all([styles, plotly]).catch(() => {
    throw new Error(JSON.parse(spec).words.unloaded);
  });
  const { parentElement: parent, data } = component;
  if (!parent.isConnected) return undefined;
  // A board that is on its way out may be rendered once more, and must not overrule its successor.
  if (!runs.includes(data.run)) runs = [...runs.slice(-50), data.run];
  if (runs.at(-1) !== data.run) return () => setTimeout(sweep);
  const old = boards.get(parent);
  const sameKey = old?.data.key === data.key;
  if (sameKey && old.source === data.spec) old.hear(component);
  else {
    // All in one frame, so that the board is never missing from the screen.
    const outlines = old?.spec.guided ? old.outlines() : [];
    const focus = document.activeElement?.closest(".board") && document.activeElement.getAttribute("aria-label");
    old?.dispose();
    parent.querySelector(".board")?.remove(); // built by this code's last version, before an upgrade
    const board = new Board(component, sameKey && old.spec.guided ? old.model.values : undefined);
    boards.set(parent, board);
    board.arrive(component, outlines);
    if (sameKey && focus) /** @type {HTMLElement | null} */ (board.element.querySelector(`[aria-label="${CSS.escape(focus)}"]`))?.focus();
  }
  return () => setTimeout(sweep);
}
