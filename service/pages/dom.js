// DOM helpers that both pages share. They insert text only as text nodes, so a name from a user cannot become markup.

/**
 * Returns the first element that matches `selector`, and throws if there is none.
 * @param {string} selector
 * @param {ParentNode} [parent]
 */
export function find(selector, parent = document) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Sets the text only if it differs, which avoids a layout and keeps the user's selection.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} fraction */
export const percent = (fraction) => `${100 * fraction}%`;

/** @param {string} side */
export const sideClass = (side) => (side === "SIDE_A" ? "side-a" : "side-b");

/**
 * Chooses the text in the page's language.
 * @param {string} english
 * @param {string} korean
 */
export function localize(english, korean) {
  return document.documentElement.lang === "ko" ? korean : english;
}
