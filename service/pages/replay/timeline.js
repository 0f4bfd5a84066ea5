// Plays through the battle once and keeps keyframes, so that the state at any moment is cheap to compute.

import { FIRST_UNIT, SIDES, applyEvent, totalHp } from "./units.js";

const KEYFRAME_EVENTS = 256;

/**
 * Counts the items at the start of the list that pass `test`, by bisection. No later item may pass it.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} test
 */
export function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Timeline {
  /** @param {import("./types.js").Replay} replay */
  constructor(replay) {
    this.events = replay.events;
    const last = this.events[this.events.length - 1];
    this.duration = last.time_ms;
    this.end = last.end;
    /** @type {import("./types.js").Unit[][]} */
    this.keyframes = [];
    /** @type {{time: number, hp: number[]}[]} Each side's total HP is sampled at the start and at every event time. */
    this.totals = [];
    /** @type {{time: number, side: string, hp: number}[]} `hp` is the total that the side has left. */
    this.deaths = [];
    /** @type {Map<number, import("./events.js").BattleEvent>} The key is the id of the unit that dies. */
    this.deathOf = new Map();
    /** @type {Map<number, number>} This maps a unit's id to the most statuses and auras that it ever has at once. */
    this.mostChips = new Map();
    /** @type {Map<string, number>} This maps side + lane to the most units that the lane ever holds. */
    this.laneSizes = new Map();

    const units = [...replay.initial_state.units];
    const recordTotals = (/** @type {number} */ time) =>
      this.totals.push({ time, hp: SIDES.map((side) => totalHp(units, side)) });
    const recordLaneSizes = () => {
      /** @type {Map<string, number>} */
      const sizes = new Map();
      for (const { side, lane } of units) sizes.set(side + lane, (sizes.get(side + lane) || 0) + 1);
      for (const [lane, size] of sizes) this.laneSizes.set(lane, Math.max(size, this.laneSizes.get(lane) || 0));
    };
    recordTotals(0);
    recordLaneSizes();
    this.events.forEach((event, index) => {
      if (index % KEYFRAME_EVENTS === 0) this.keyframes.push([...units]);
      applyEvent(units, event);
      if (event.summon || event.reposition) recordLaneSizes();
      if (event.status_gained || event.aura) {
        const { id, statuses, auras = [] } = units[event.target - FIRST_UNIT];
        const auraNames = new Set(auras.map(({ cause }) => JSON.stringify(cause)));
        this.mostChips.set(id, Math.max(statuses.length + auraNames.size, this.mostChips.get(id) || 0));
      }
      if (event.death) {
        this.deathOf.set(event.target, event);
        const { side } = units[event.target - FIRST_UNIT];
        this.deaths.push({ time: event.time_ms, side, hp: totalHp(units, side) });
      }
      if (event === last || this.events[index + 1].time_ms > event.time_ms) recordTotals(event.time_ms);
    });
    this.keyframes.push(units);
    /** This lists every unit of the battle, summons included. */
    this.allUnits = units;
    /** This is the highest total HP that each side reaches. */
    this.peakHp = SIDES.map((_, side) => this.totals.reduce((most, { hp }) => Math.max(most, hp[side]), 1));
  }

  /** @param {number} count The units are returned as they are after this many events. */
  unitsAfter(count) {
    const keyframe = Math.floor(count / KEYFRAME_EVENTS);
    const units = [...this.keyframes[keyframe]];
    for (const event of this.events.slice(keyframe * KEYFRAME_EVENTS, count)) applyEvent(units, event);
    return units;
  }

  /**
   * Returns the number of events that happen at or before `time`.
   * @param {number} time
   */
  countAt(time) {
    return countWhile(this.events, (event) => event.time_ms <= time);
  }
}
