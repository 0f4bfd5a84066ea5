// Plays through the battle once and keeps keyframes, so that the state at any moment is cheap to compute.

import { FIRST_UNIT, SIDES, applyEvent, totalHp } from "./units.js";

const KEYFRAME_EVENTS = 256;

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
      if (event.death) {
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
    let [low, high] = [0, this.events.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.events[middle].time_ms <= time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
