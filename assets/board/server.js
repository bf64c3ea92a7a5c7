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
    /** Whether the server has said anything since. */
    this.answered = true;
    /** Blocks waiting to be read, one at a time. @type {{ id: string, text: string, row: number, column: number, columns: string[], link?: string }[]} */
    this.pastes = [];
    /** The last update that was applied. */
    this.taken = "";
    this.timer = 0;
  }

  /** Send what has not been sent yet. */
  tell() {
    const [paste] = this.pastes;
    if (!same(this.model.values, this.sent) || (paste && !paste.link)) this.send();
  }

  send() {
    const { values, phase } = this.model;
    this.wait();
    if (phase === "moving") return; // a value that a drag only passes through is no answer
    const [paste = null] = this.pastes;
    if (paste) paste.link ??= write(values);
    [this.sent, this.answered] = [values, false];
    const { key, specId } = this.component.data;
    this.component.setStateValue("edit", { id: newId(), key, specId, link: write(values), paste, taken: this.taken });
  }

  wait() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.insist(), PATIENCE);
  }

  insist() {
    if (!this.answered) {
      // A server that has lost the session ignores a fragment until the whole page has run again,
      // which only a component outside the fragment can ask for. That run carries our message too.
      dispatchEvent(new Event("board-unheard"));
      this.wait();
    } else if (this.pastes.length || !same(this.model.values, this.has)) this.send();
  }

  /** @param {Component<BoardData>} component @returns {PendingUpdate | null} an update not seen before */
  hear(component) {
    const { link, update } = component.data;
    this.component = component;
    this.answered = true;
    this.has = read(this.model.spec, link);
    if (!update || update.id === this.taken) return null;
    this.taken = update.id;
    if (update.id === this.pastes[0]?.id) this.pastes.shift();
    return update;
  }

  /** After an answer: send the next block, and expect the server to come round to our values. */
  catchUp() {
    if (this.pastes.length) this.tell();
    if (!same(this.has, this.sent)) this.wait();
  }

  /** Python reads pasted blocks, by the same rules as files. @type {(text: string, row: number, column: number, columns: string[]) => void} */
  read(text, row, column, columns) {
    this.pastes.push({ id: newId(), text, row, column, columns });
    this.tell();
  }
}
