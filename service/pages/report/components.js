// The sections, tiles and menus that all reports share.

import { make } from "../dom.js";
import { setting, storeSetting } from "./address.js";
import { fitTables } from "./table.js";
import { localize, term } from "./text.js";

/** @typedef {import("./types.js").Estimate} Estimate */

/**
 * @param {string} id
 * @param {string} title
 * @param {(Node | string)[]} children
 */
export function section(id, title, ...children) {
  return Object.assign(make("section", "", make("h2", "", title), ...children), { id });
}

/**
 * @param {string} title
 * @param {(Node | string)[]} children
 */
export const block = (title, ...children) => make("div", "block", make("h3", "", title), ...children);

/**
 * Returns a part that is closed until the user opens it.
 * @param {string} title
 * @param {(Node | string)[]} children
 */
export function folded(title, ...children) {
  const details = make("details", "folded", make("summary", "", title), ...children);
  details.addEventListener("toggle", fitTables);
  return details;
}

/**
 * Returns an explanation in faint text.
 * @param {string} english
 * @param {string} korean
 */
export const note = (english, korean) => make("p", "note", localize(english, korean));

/**
 * Returns a conclusion, which stands out more than a note.
 * @param {string} english
 * @param {string} korean
 */
export const statement = (english, korean) => make("p", "statement", localize(english, korean));

/** @param {string} word */
export function badge(word) {
  const element = make("span", "badge", term(word));
  element.dataset.word = word;
  return element;
}

/** @param {string[]} lines Each is text from a file or a command line, which is shown as it is. */
export const codeList = (lines) => make("ul", "lines", ...lines.map((line) => make("li", "", make("code", "", line))));

/**
 * @param {Estimate} estimate
 * @param {(value: number) => string} format
 */
export function intervalText({ low, high, thin }, format) {
  const range = low === undefined || high === undefined ? [] : [format(low) + localize(" to ", "~") + format(high)];
  return [...range, ...(thin ? [term("thin")] : [])].join(", ");
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} [detail]
 */
export function tile(label, value, detail = "") {
  return make("div", "tile", make("span", "", label), make("b", "", value), make("small", "", detail));
}

/**
 * Returns a tile with an estimate and its interval, or nothing if there is no estimate.
 * @param {string} label
 * @param {Estimate | undefined} estimate
 * @param {(value: number) => string} format
 */
export const estimateTile = (label, estimate, format) =>
  (estimate ? tile(label, format(estimate.value), intervalText(estimate, format)) : "");

/** @param {(Node | string)[]} children */
export const tiles = (...children) => make("div", "tiles", ...children);

/**
 * Returns a menu with the result of `draw` for the selected choice below it. A single choice gets no menu.
 * @template {{id: string, title: string}} Choice
 * @param {string} name The menu's name in the address, which stores the choice's id.
 * @param {string} label
 * @param {Choice[]} choices
 * @param {(choice: Choice) => Node} draw
 * @param {string} [firstId] The default choice, if it is not the first.
 */
export function dropdown(name, label, choices, draw, firstId) {
  if (choices.length <= 1) return make("div", "", ...choices.map(draw));
  const indexOf = (/** @type {string | undefined} */ wanted) => choices.findIndex(({ id }) => id === wanted);
  // Without `autocomplete`, Back would make the browser restore the menu by itself, and not the figures below it.
  const menu = Object.assign(document.createElement("select"), { id: `${name}-menu`, autocomplete: "off" });
  menu.append(...choices.map(({ id, title }) => new Option(title, id)));
  menu.selectedIndex = [indexOf(setting(name)), indexOf(firstId)].find((index) => index >= 0) || 0;
  const chosen = make("div", "", draw(choices[menu.selectedIndex]));
  menu.onchange = () => {
    storeSetting(name, menu.value, menu);
    chosen.replaceChildren(draw(choices[menu.selectedIndex]));
    fitTables();
  };
  return make("div", "", make("label", "control", label, menu), chosen);
}
