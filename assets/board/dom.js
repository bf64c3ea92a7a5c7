// Small helpers for building and cheaply updating elements. Text only ever goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(label: string, act: () => void, attributes?: Record<string, string>) => HTMLButtonElement} */
export function button(label, act, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/** @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  const node = element.firstChild;
  if (!text) node?.remove();
  else if (!node) element.append(text);
  else if (node.nodeValue !== text) node.nodeValue = text;
}

/** @type {(element: Element, name: string, value: string | number | boolean) => void} */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** Grow or shrink `items` to `count`. @template {{ element: Element }} T @param {T[]} items @param {number} count @param {(i: number) => T} create */
export function resize(items, count, create) {
  while (items.length > count) items.pop()?.element.remove();
  while (items.length < count) items.push(create(items.length));
}

export const newId = () => Math.random().toString(36).slice(2, 10);

/** Adds a script or style sheet to the page. @type {(element: HTMLElement) => Promise<unknown>} */
export const fetched = (element) =>
  new Promise((resolve, reject) => {
    element.addEventListener("load", resolve);
    element.addEventListener("error", reject);
    document.head.append(element);
  });
