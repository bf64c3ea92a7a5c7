// Keeps Python told of the values, and says it again until the answer shows that it heard.
import { read, same, write } from "./link.js";
import { newId } from "./dom.js";
/** @import { Model } from "./model.js" */

const PATIENCE = 3000; // ms before a message is taken to be lost

export class Server {
  /** @param {Model} model @param {Component<BoardData>} component */
  constructor(model, component) {
    this.model = model;
    this.component = component;
    /** The values that the server last showed it had. */
    this.has = read(model.spec, component.data.link);
    /** The values last sent. */
    this.sent = this.has;
    this.byHand = false;
    /** @type {Record<string, unknown> | null} */
    this.paste = null;
    /** The last offer that was applied. */
    this.taken = "";
    this.timer = 0;
  }

  tell(again = false) {
    const { values } = this.model;
    const agreed = same(values, this.has) && same(values, this.sent);
    if (!this.paste && (agreed || (same(values, this.sent) && !again))) return;
    this.sent = values;
    const { byHand, paste, taken } = this;
    this.component.setStateValue("edit", { id: newId(), link: write(values), byHand, paste, taken });
    this.wait();
  }

  wait() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.tell(true), PATIENCE);
  }

  /** @param {Component<BoardData>} component @returns {Offer | null} an offer not seen before */
  hear(component) {
    const { link, offer } = component.data;
    this.component = component;
    this.has = read(this.model.spec, link);
    if (!same(this.has, this.sent)) this.wait();
    if (!offer || offer.id === this.taken) return null;
    this.taken = offer.id;
    if (offer.id === this.paste?.id) this.paste = null;
    return offer;
  }

  /** Python reads pasted blocks, by the same rules as files. @type {(text: string, row: number, columns: string[]) => void} */
  read(text, row, columns) {
    this.paste = { id: newId(), link: write(this.model.values), text, row, columns };
    this.tell();
  }
}
