// Tells which parts of side A a finding asks the reader to watch. The caption lists them; see ../caption.cc.

import { make } from "../dom.js";
import { SIDES } from "./units.js";

const MARKS = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#marks [data-kind]")])
  .map(({ dataset }) => `ENTRY_KIND_${String(dataset.kind).toUpperCase()} ${dataset.id}`);

/**
 * @param {string} side
 * @param {string} kind This is a value of EntryKind, such as "ENTRY_KIND_PERK".
 * @param {string} id
 */
export const isMarked = (side, kind, id) => side === SIDES[0] && MARKS.includes(`${kind} ${id}`);

/**
 * Returns an element that names one of a side's entries, and is highlighted if that entry is marked.
 * @param {string} side
 * @param {string} kind
 * @param {string} id
 * @param {(Node | string)[]} children
 */
export function entryLabel(side, kind, id, ...children) {
  return make("bdi", isMarked(side, kind, id) ? "entry marked" : "entry", ...children);
}
