// The page's language, as Python sends it with each board (board/notation.py and board/words.py).

export const notation = /** @type {Notation} */ ({});
/** @type {Record<string, string>} */
const words = {};

/** A board brings only the words that it needs, so those of the page's other boards stay. @param {Spec} spec */
export function speak(spec) {
  Object.assign(notation, spec.notation);
  Object.assign(words, spec.words);
}

/** The sentence of that name, with each `{name}` filled in. @type {(name: string, values?: Record<string, string | number>) => string} */
export const say = (name, values = {}) => (words[name] ?? "").replace(/\{(\w+)\}/g, (whole, key) => String(values[key] ?? whole));
