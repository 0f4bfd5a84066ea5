// Lists what strengthens each side as a whole: its artifacts and perks, and any synergy that is marked or switched off.

import { find, localize, make } from "../dom.js";
import { deckOf } from "./decks.js";
import { entryLabel, isMarked } from "./marks.js";
import { enumText } from "./names.js";
import { SIDES } from "./units.js";

/**
 * Returns the function that redraws both sides' lists.
 * @param {import("./names.js").Names} names
 * @param {import("./types.js").Inputs} inputs
 */
export function createLoadouts(names, inputs) {
  return names.onSwitch(() => {
    const lists = SIDES.map((side) => loadoutRows(side, names, inputs));
    SIDES.forEach((side, index) => find(`#loadout-${enumText(side)}`).replaceChildren(...lists[index]));
    find("#loadouts").hidden = lists.every((rows) => rows.length === 0);
  });
}

/**
 * @param {string} side
 * @param {import("./names.js").Names} names
 * @param {import("./types.js").Inputs} inputs
 */
function loadoutRows(side, names, inputs) {
  const { artifacts, perks, without_synergies } = deckOf(inputs, side);
  /** @type {(kind: string, id: string, note?: string) => HTMLElement} */
  const label = (kind, id, note) =>
    entryLabel(side, kind, id, names.entry(kind, id), ...(note ? [" ", make("b", "", note)] : []));
  const levelText = (/** @type {number} */ level) => localize(`Lv\u00a0${level}`, `${level}레벨`);
  const copies = (/** @type {string} */ id) => {
    const count = artifacts.filter((held) => held === id).length;
    const limit = names.copiesThatCount(id);
    if (count > limit) return `×${count} ${localize(`(limit ${limit})`, `(${limit}개만 적용)`)}`;
    return count > 1 ? `×${count}` : "";
  };
  const isOff = (/** @type {string} */ id) => without_synergies.includes(id);
  // A replay does not say which synergies are active, so the others are left out.
  const synergies = (names.catalog.synergies || []).map(({ id }) => id)
    .filter((id) => isOff(id) || isMarked(side, "ENTRY_KIND_SYNERGY", id));
  return Object.entries({
    [localize("Artifacts", "아티팩트")]: [...new Set(artifacts)].map((id) => label("ENTRY_KIND_ARTIFACT", id, copies(id))),
    [localize("Perks", "퍽")]: perks.map(({ perk, level }) => label("ENTRY_KIND_PERK", perk, levelText(level || 1))),
    [localize("Synergies", "시너지")]:
      synergies.map((id) => label("ENTRY_KIND_SYNERGY", id, isOff(id) ? localize("off", "꺼짐") : "")),
  }).flatMap(([term, labels]) => (labels.length > 0 ? [make("dt", "", term), make("dd", "", ...labels)] : []));
}
