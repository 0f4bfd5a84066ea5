// Applies events to the list of units. A unit that changes is replaced and never edited, so a shallow copy of the list
// is a keyframe, and a view can skip a unit that it has already drawn.

import { unitAfter } from "./events.js";

/** @typedef {import("./types.js").Unit} Unit */

/** The first unit has this id. Ids 1 and 2 belong to the banners. */
export const FIRST_UNIT = 3;
export const SIDES = ["SIDE_A", "SIDE_B"];
export const LANES = ["LANE_FRONT", "LANE_MID", "LANE_BACK"];

/**
 * @param {Unit[]} units The list is in order of id, and is changed in place.
 * @param {import("./events.js").BattleEvent} event
 */
export function applyEvent(units, event) {
  if (event.summon) {
    shiftUnits(units, event.summon.side, Infinity, event.summon.place);
    units.push(event.summon);
    return;
  }
  const target = units[event.target - FIRST_UNIT];
  if (!target) return;
  if (event.reposition) shiftUnits(units, target.side, target.place, event.reposition.place);
  units[event.target - FIRST_UNIT] = unitAfter(target, event);
}

/**
 * @param {Unit[]} units
 * @param {string} side
 */
export function totalHp(units, side) {
  return units.reduce((sum, unit) => sum + (unit.side === side ? unit.hp : 0), 0);
}

/**
 * Makes room for a unit of `side` that moves between two places: each unit that it passes takes one step the other way.
 * @param {Unit[]} units
 * @param {string} side
 * @param {number} from
 * @param {number} to
 */
function shiftUnits(units, side, from, to) {
  units.forEach((unit, index) => {
    const passed = unit.place >= Math.min(from, to) && unit.place <= Math.max(from, to) && unit.place !== from;
    if (unit.side === side && passed) units[index] = { ...unit, place: unit.place + Math.sign(from - to) };
  });
}
