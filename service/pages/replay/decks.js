// Looks up what a side's deck holds.

import { SIDES } from "./units.js";

/** @type {import("./types.js").Deck} */
const EMPTY_DECK = {
  name: "", front: [], mid: [], back: [], artifacts: [], perks: [], orders: [], without_synergies: [],
};

/**
 * @param {import("./types.js").Inputs} inputs
 * @param {string} side
 */
export const deckOf = ({ deck_a, deck_b }, side) => (side === SIDES[0] ? deck_a : deck_b) || EMPTY_DECK;

/**
 * Returns the ids of a unit's weapon, armor and accessory, without its empty slots. A summon has none.
 * @param {import("./types.js").Inputs} inputs
 * @param {import("./types.js").Unit} unit
 */
export function equipmentOf(inputs, unit) {
  const { front, mid, back } = deckOf(inputs, unit.side);
  const placement = [...front, ...mid, ...back][unit.number];
  return placement ? [placement.weapon, placement.armor, placement.accessory].filter(Boolean) : [];
}
