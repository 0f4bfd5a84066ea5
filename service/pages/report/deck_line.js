// Shows a deck in the notation, with a button that copies it.

import { make } from "../dom.js";
import { localize } from "./text.js";

/**
 * Copies an element's text, and returns whether that worked. If it did not, the text is left selected.
 * @param {HTMLElement} element
 */
async function copyText(element) {
  try {
    await navigator.clipboard.writeText(element.textContent || "");
    return true;
  } catch (error) {
    // A page that is served over plain HTTP has no `navigator.clipboard`.
    const selection = getSelection();
    if (selection) selection.selectAllChildren(element);
    return document.execCommand("copy");
  }
}

/**
 * Returns a deck's name, which opens to show its line.
 * @param {string} name
 * @param {string} line
 * @param {(Node | string)[]} details These follow the name.
 */
export function deckLine(name, line, ...details) {
  const code = make("code", "", line);
  const label = localize("Copy", "복사");
  const button = make("button", "copy", label);
  button.setAttribute("aria-live", "polite");
  button.onclick = async () => {
    const copied = await copyText(code);
    button.textContent = copied ? localize("Copied", "복사됨") : localize("Press Ctrl+C", "Ctrl+C를 누르세요");
  };
  button.onblur = () => (button.textContent = label);
  return make("details", "deck", make("summary", "", make("bdi", "", name), ...details.flatMap((each) => [" ", each])),
    make("div", "deck-line", button, code));
}
