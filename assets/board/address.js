// The address bar.

/**
 * Show another query, without a reload. An embedded page stays embedded.
 * @param {string} query @param {"pushState" | "replaceState"} how @param {unknown} state
 */
export function setQuery(query, how, state = null) {
  const pairs = [...currentPairs().filter(embeds), ...query.split("&").filter((pair) => pair && !embeds(pair))];
  const search = pairs.length ? `?${pairs.join("&")}` : "";
  if (search === location.search && (!state || history.state)) return;
  try {
    history[how](state, "", location.pathname + search);
  } catch {
    return; // Safari limits how often; the next call catches up.
  }
  // Community Cloud shows the app in a frame, and copies this message to the real address bar.
  if (parent !== window) parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
}

/** @type {(pair: string) => boolean} */
const embeds = (pair) => pair.startsWith("embed");
const currentPairs = () => location.search.slice(1).split("&");

/** The query, without the part that embeds the page. */
export const currentQuery = () => currentPairs().filter((pair) => !embeds(pair)).join("&");
