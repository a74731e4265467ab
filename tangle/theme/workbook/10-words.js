// The files of this folder are joined in order into one script, and share their names.
// This one has the page's words, and helpers for making elements. Text is always set as text.

const { slug = "", lang = "en" } = document.documentElement.dataset;

/** @returns {Record<string, string>} */
function allWords() {
  return Reflect.get(window, "clbookWords");
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
function say(key, values = {}) {
  return allWords()[`live-${key}`].replace(/{{(\w+)}}/g, (_, name) => String(values[name]));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
function button(className, label, act) {
  const element = make("button", className, label);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} anchor
 * @param {string} label
 * @returns {HTMLAnchorElement}
 */
function link(anchor, label) {
  return Object.assign(make("a", "", label), { href: `#${anchor}` });
}

/**
 * @param {unknown} error
 * @returns {string}
 */
function messageOf(error) {
  return error instanceof DOMException ? say("no-storage") : /** @type {Error} */ (error).message;
}

/**
 * What the editors and panels are built on. make serve is one, and the browser itself the other.
 * @typedef {object} Backend
 * @property {() => Promise<State>} load
 * @property {(changed: () => void) => void} watch Calls back when the state may have changed.
 * @property {(what: Saved, text: string | null, replaces: string | null) => Promise<{text: string | null}>} save
 *   Stores the text unless something other than `replaces` is there. Resolves to what is there now.
 * @property {(route: string, fields: Record<string, any>, signal: AbortSignal) => AsyncIterable<Happening>} perform
 *
 * @typedef {{exercise?: string, listing?: string}} Saved
 * @typedef {Record<string, any>} Happening One of the events in docs/workbook.md.
 * @typedef {{number: number, language: string, sum: string, answers?: string}} Listing
 * @typedef {{starter: string, text: string | null, state: string, path: string}} Answer
 *
 * @typedef {object} State
 * @property {{name: string}[]} devices
 * @property {number} device
 * @property {boolean} refuses Whether nothing may run.
 * @property {Record<string, Listing> | null} listings
 * @property {Record<string, {text: string, sum: string}> | null} edits
 * @property {Record<string, Answer>} answers
 * @property {string[]} problems
 */
