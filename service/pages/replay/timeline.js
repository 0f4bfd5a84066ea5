// The whole battle, read once, so that any moment of it is cheap to reach.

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
    /** @type {{time: number, hp: number[]}[]} Each side's total, at first and then whenever the clock moves on. */
    this.totals = [];
    /** @type {{time: number, side: string, hp: number}[]} With the total that the side has left. */
    this.deaths = [];
    /** @type {Map<string, number>} The most units that each lane ever holds, by side + lane. */
    this.crowds = new Map();

    const units = [...replay.initial_state.units];
    this.noteTotals(units, 0);
    this.noteCrowds(units);
    this.events.forEach((event, index) => {
      if (index % KEYFRAME_EVENTS === 0) this.keyframes.push([...units]);
      applyEvent(units, event);
      if (event.summon || event.reposition) this.noteCrowds(units);
      if (event.death) {
        const { side } = units[event.target - FIRST_UNIT];
        this.deaths.push({ time: event.time_ms, side, hp: totalHp(units, side) });
      }
      if (event === last || this.events[index + 1].time_ms > event.time_ms) this.noteTotals(units, event.time_ms);
    });
    this.keyframes.push(units);
    /** Every unit that ever takes the field. */
    this.cast = units;
    /** The most HP that each side ever has. */
    this.peaks = SIDES.map((_, side) => this.totals.reduce((most, { hp }) => Math.max(most, hp[side]), 1));
  }

  /** @param {number} count How many events have happened. */
  unitsAfter(count) {
    const keyframe = Math.floor(count / KEYFRAME_EVENTS);
    const units = [...this.keyframes[keyframe]];
    for (const event of this.events.slice(keyframe * KEYFRAME_EVENTS, count)) applyEvent(units, event);
    return units;
  }

  /**
   * How many events have happened by `time`, those at that time included.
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

  /**
   * @private
   * @param {import("./types.js").Unit[]} units
   * @param {number} time
   */
  noteTotals(units, time) {
    this.totals.push({ time, hp: SIDES.map((side) => totalHp(units, side)) });
  }

  /**
   * @private
   * @param {import("./types.js").Unit[]} units
   */
  noteCrowds(units) {
    /** @type {Map<string, number>} */
    const now = new Map();
    for (const { side, lane } of units) now.set(side + lane, (now.get(side + lane) || 0) + 1);
    for (const [lane, count] of now) this.crowds.set(lane, Math.max(count, this.crowds.get(lane) || 0));
  }
}
