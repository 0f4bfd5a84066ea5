// The list of events. Only the rows in view exist, so a long list is as fast as a short one.

import { find, make, setText, sideClass } from "../dom.js";
import { unpackEvent } from "./events.js";
import { formatNumber } from "./names.js";

const ROW_HEIGHT = 50;
const OFFSCREEN_ROWS = 6;

export class Log {
  /**
   * @param {import("./player.js").Player} player
   * @param {import("./names.js").Names} names
   * @param {import("./sentences.js").Sentences} sentences
   */
  constructor(player, names, sentences) {
    this.player = player;
    this.names = names;
    this.sentences = sentences;
    this.scroller = find("#log");
    this.list = find("#rows");
    this.position = find("#position");
    /** @type {Map<number, HTMLElement>} The key is the event's index. */
    this.rows = new Map();
    this.drawn = { count: 0, korean: names.korean };
    this.list.style.height = `${player.timeline.events.length * ROW_HEIGHT}px`;
    this.scroller.addEventListener("scroll", () => this.updateRows());
  }

  draw() {
    const { count, timeline } = this.player;
    if (this.names.korean !== this.drawn.korean) this.rows.clear();
    if (count !== this.drawn.count) this.follow(count - 1);
    this.drawn = { count, korean: this.names.korean };
    setText(this.position, `${formatNumber(count)} of ${formatNumber(timeline.events.length)}`);
    this.updateRows();
  }

  /**
   * Scrolls to a row. While playback is paused, a row in view stays where it is, since it may be under the pointer.
   * @private
   * @param {number} index
   */
  follow(index) {
    const { scrollTop, clientHeight } = this.scroller;
    const top = index * ROW_HEIGHT;
    const inView = top >= scrollTop && top + ROW_HEIGHT <= scrollTop + clientHeight;
    if (this.player.playing || !inView) this.scroller.scrollTop = top - 0.65 * clientHeight;
  }

  /** @private */
  updateRows() {
    const { count, timeline } = this.player;
    const { scrollTop, clientHeight } = this.scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - OFFSCREEN_ROWS);
    const end = Math.min(timeline.events.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + OFFSCREEN_ROWS);
    const rows = new Map();
    for (let index = first; index < end; index++) {
      const row = this.rows.get(index) || this.makeRow(index);
      row.classList.toggle("current", index === count - 1);
      row.classList.toggle("ahead", index >= count);
      rows.set(index, row);
    }
    // Rows that stay are not moved, since that would cancel a click on one.
    const wanted = [...rows.values()];
    for (const row of [...this.list.children]) if (!wanted.includes(row)) row.remove();
    wanted.forEach((row, place) => row.isConnected || this.list.insertBefore(row, this.list.children[place] || null));
    this.rows = rows;
  }

  /**
   * @private
   * @param {number} index
   */
  makeRow(index) {
    const event = this.player.timeline.events[index];
    const parts = this.sentences.parts(index);
    const nodes = parts.map((part) => (typeof part === "string" ? part : make("bdi", sideClass(part.side), part.name)));
    const sentence = make("p", "", ...nodes);
    const { payload, rule } = unpackEvent(event);
    const row = make("div", "row", make("time", "", (event.time_ms / 1000).toFixed(3)), sentence);
    if (rule.major && rule.major(payload)) row.classList.add("major");
    row.id = `event-${index}`;
    row.title = sentence.textContent || "";
    row.setAttribute("role", "listitem");
    Object.assign(row.style, { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
    row.addEventListener("click", () => this.player.stepTo(index + 1));
    return row;
  }
}
