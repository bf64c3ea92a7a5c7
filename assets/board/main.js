// Streamlit calls this on every rerun. The board is built once and then only told the news.
import { Board } from "./board.js";
import { fetched, make } from "./dom.js";

/** @type {Map<HTMLElement, Board>} */
const boards = new Map();
const styles = fetched(make("link", { rel: "stylesheet", href: new URL("board.css", import.meta.url).href }));
/** @type {Promise<unknown> | undefined} */
let plotly;
/** Each board key's runs of the server, the latest last. @type {Record<string, string[]>} */
const runs = {};

// Streamlit may ask for a clean-up while the element is still in use, so look for ourselves.
function sweep() {
  for (const [parent, board] of boards) {
    if (parent.isConnected) continue;
    board.dispose();
    boards.delete(parent);
  }
}

/** @param {Component<BoardData>} component @param {string} plotlyAddress */
export default async function render(component, plotlyAddress) {
  plotly ??= fetched(make("script", { src: plotlyAddress }));
  await Promise.all([styles, plotly]);
  const { parentElement: parent, data } = component;
  if (!parent.isConnected) return undefined;
  // A board that is on its way out may be rendered once more, and must not overrule its successor.
  const known = (runs[data.key] ??= []);
  if (!known.includes(data.run)) known.push(data.run);
  if (known.at(-1) !== data.run) return () => setTimeout(sweep);
  let board = boards.get(parent);
  if (board?.source !== data.spec || board.data.key !== data.key) {
    board?.dispose();
    parent.querySelector(".board")?.remove(); // built by this code's last version, before an upgrade
    board = new Board(component);
    boards.set(parent, board);
  }
  board.hear(component);
  return () => setTimeout(sweep);
}
