// The list of events. Only the rows in view exist, so its length costs nothing.

import { find, make, setText, sideClass } from "../dom.js";
import { figure } from "./names.js";
import { eventWords } from "./words.js";

const ROW_HEIGHT = 38;
const SPARE_ROWS = 6;

/** @param {import("./types.js").OrderNews | undefined} news */
const isTurningPoint = (news) => news !== undefined && news.verdict !== "ORDER_VERDICT_KEPT_UP";

export class Log {
  /**
   * @param {import("./player.js").Player} player
   * @param {import("./names.js").Names} names
   */
  constructor(player, names) {
    this.player = player;
    this.names = names;
    this.scroller = find("#log");
    this.list = find("#rows");
    this.position = find("#position");
    /** @type {Map<number, HTMLElement>} By the event's index. */
    this.rows = new Map();
    this.drawn = { count: 0, korean: names.korean };
    this.list.style.height = `${player.timeline.events.length * ROW_HEIGHT}px`;
    this.scroller.addEventListener("scroll", () => this.fill());
  }

  draw() {
    const { count, timeline } = this.player;
    if (this.names.korean !== this.drawn.korean) this.rows.clear();
    if (count !== this.drawn.count) this.follow(count - 1);
    this.drawn = { count, korean: this.names.korean };
    setText(this.position, `${figure(count)} of ${figure(timeline.events.length)}`);
    this.fill();
  }

  /**
   * While paused, a row in view stays where it is: it may be under the pointer.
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
  fill() {
    const { count, timeline } = this.player;
    const { scrollTop, clientHeight } = this.scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(timeline.events.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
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
    const parts = eventWords(event, this.names).map((part) => {
      if (typeof part === "string") return part;
      const { side, name } = this.names.owner(part.owner);
      return make("bdi", sideClass(side), name);
    });
    const words = make("p", "", ...parts);
    const major = event.death || event.summon || event.revive || event.end || isTurningPoint(event.order);
    const row = make("div", major ? "row major" : "row", make("time", "", (event.time_ms / 1000).toFixed(3)), words);
    row.id = `event-${index}`;
    row.title = words.textContent || "";
    row.setAttribute("role", "listitem");
    Object.assign(row.style, { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
    row.addEventListener("click", () => this.player.stepTo(index + 1));
    return row;
  }
}
