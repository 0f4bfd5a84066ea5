// Holds the unit or banner that the user has chosen to follow, and the events that it takes part in.

import { countWhile } from "./timeline.js";

export class Filter {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    /** This is the id of the chosen unit or banner, or 0 if none is chosen. */
    this.chosen = 0;
    /** These are the indexes of the events that pass the filter, in order. */
    this.listed = this.eventsOf(0);
  }

  /** @param {number} id */
  choose(id) {
    this.chosen = id;
    this.listed = this.eventsOf(id);
    this.player.onChange();
  }

  /** The number of listed events that have happened. */
  get passed() {
    return countWhile(this.listed, (index) => index < this.player.count);
  }

  /** Goes to the next listed event, or to the end if there is none. */
  stepForward() {
    const { listed, passed } = this;
    this.player.stepTo(passed < listed.length ? listed[passed] + 1 : Infinity);
  }

  /** Goes to the listed event before the latest event, or to the start if there is none. */
  stepBack() {
    const earlier = countWhile(this.listed, (index) => index < this.player.count - 1);
    this.player.stepTo(earlier > 0 ? this.listed[earlier - 1] + 1 : 0);
  }

  /**
   * @private
   * @param {number} id
   */
  eventsOf(id) {
    const { events } = this.player.timeline;
    return [...events.keys()].filter((index) => !id || events[index].source === id || events[index].target === id);
  }
}
