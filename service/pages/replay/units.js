// What each event does to the units. A unit that changes is replaced, never edited, so a copy of the list is a
// keyframe and a view can skip a unit that it has already drawn.

/** @typedef {import("./types.js").Unit} Unit */

/** The ids below it are the two banners'. */
export const FIRST_UNIT = 3;
export const SIDES = ["SIDE_A", "SIDE_B"];
export const LANES = ["LANE_FRONT", "LANE_MID", "LANE_BACK"];

/** @type {Partial<Unit>} */
const DEAD = {
  dead: true,
  stats: undefined,
  lasting_shield: 0,
  timed_shield: 0,
  statuses: [],
  wards: 0,
  attacks_held_until_ms: 0,
  skills_held_until_ms: 0,
};

/**
 * @param {Unit[]} units By id. Changed in place.
 * @param {import("./types.js").BattleEvent} event
 */
export function applyEvent(units, event) {
  if (event.summon) {
    makeRoom(units, event.summon.side, Infinity, event.summon.place);
    units.push(event.summon);
    return;
  }
  const target = units[event.target - FIRST_UNIT];
  if (!target) return;
  if (event.reposition) makeRoom(units, target.side, target.place, event.reposition.place);
  const change = changeTo(target, event);
  if (change) units[event.target - FIRST_UNIT] = { ...target, ...change };
}

/**
 * @param {Unit[]} units
 * @param {string} side
 */
export function totalHp(units, side) {
  return units.reduce((sum, unit) => sum + (unit.side === side ? unit.hp : 0), 0);
}

/**
 * Those of `side` that a unit passes, between the places `from` and `to`, take one step the other way.
 * @param {Unit[]} units
 * @param {string} side
 * @param {number} from
 * @param {number} to
 */
function makeRoom(units, side, from, to) {
  units.forEach((unit, index) => {
    const passed = unit.place >= Math.min(from, to) && unit.place <= Math.max(from, to) && unit.place !== from;
    if (unit.side === side && passed) units[index] = { ...unit, place: unit.place + Math.sign(from - to) };
  });
}

/**
 * @param {Unit} target
 * @param {import("./types.js").BattleEvent} event
 * @returns {Partial<Unit> | undefined}
 */
function changeTo(target, event) {
  /** @param {import("./types.js").Shields} from */
  const shields = ({ lasting_shield, timed_shield }) => ({ lasting_shield, timed_shield });
  /** @param {{status: string}} lost */
  const without = ({ status }) => target.statuses.filter((carried) => carried.status !== status);

  if (event.damage) return { hp: event.damage.hp, ...shields(event.damage) };
  if (event.heal) return { hp: event.heal.hp };
  if (event.revive) return { hp: event.revive.hp };
  if (event.shield) return shields(event.shield);
  if (event.shield_ended) return { timed_shield: 0 };
  if (event.shields_stripped) return { lasting_shield: 0, timed_shield: 0 };
  if (event.ward) return { wards: event.ward.wards };
  if (event.status_gained) {
    const statuses = [...without(event.status_gained), event.status_gained];
    return { statuses: statuses.sort((a, b) => (a.status < b.status ? -1 : 1)) };
  }
  if (event.status_ended) return { statuses: without(event.status_ended) };
  if (event.stat_change) return { stats: event.stat_change.after, hp: event.stat_change.hp };
  if (event.reposition) return event.reposition;
  if (event.freeze) {
    const { attacks_held_until_ms, skills_held_until_ms } = event.freeze;
    return { attacks_held_until_ms, skills_held_until_ms };
  }
  return event.death && DEAD;
}
