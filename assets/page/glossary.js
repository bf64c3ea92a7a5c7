// A term in the text (app/words.py) opens its meaning beside it.
import { make } from "../board/dom.js";

const bubble = make("div", { class: "meaning", role: "status" });
document.body.append(bubble);
/** @type {Element | null} */
let open = null;

function close() {
  bubble.replaceChildren();
  open = null;
}

addEventListener("click", (event) => {
  const term = event.target instanceof Element ? event.target.closest('a[href*="?term="]') : null;
  const wasOpen = open;
  close();
  if (!term) return;
  event.preventDefault();
  if (term === wasOpen) return;
  open = term;
  const [name, meaning] = String(term.getAttribute("title")).split(/: (.*)/s);
  bubble.append(make("strong", {}, name), meaning);
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = bubble;
  bubble.style.left = `${Math.max(8, Math.min(left, innerWidth - width - 8))}px`;
  bubble.style.top = `${bottom + height + 14 < innerHeight ? bottom + 6 : top - height - 6}px`;
}, true);
addEventListener("keydown", ({ key }) => (key === "Escape" || key.startsWith("Page")) && close());
for (const type of ["wheel", "touchmove", "popstate"]) addEventListener(type, close, { passive: true });
