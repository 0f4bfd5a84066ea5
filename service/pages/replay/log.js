// The list of events. Only the rows in view exist, so a long list is as fast as a short one.

import { find, make, setText, sideClass } from "../dom.js";
import { unpackEvent } from "./events.js";
import { formatNumber } from "./names.js";

const ROW_HEIGHT = 50;
const OFFSCREEN_ROWS = 6;

/**
 * Sets up the list, and returns the function that redraws it.
 * @param {import("./player.js").Player} player
 * @param {import("./names.js").Names} names
 * @param {import("./sentences.js").SentenceOf} sentenceOf
 */
export function createLog(player, names, sentenceOf) {
  const { events } = player.timeline;
  const scroller = find("#log");
  const list = find("#rows");
  const position = find("#position");
  /** @type {Map<number, HTMLElement>} The key is the event's index. */
  let rows = new Map();
  let drawn = { count: 0, korean: names.korean };
  list.style.height = `${events.length * ROW_HEIGHT}px`;
  scroller.addEventListener("scroll", updateRows);

  /** @param {number} index */
  function makeRow(index) {
    const event = events[index];
    const parts = sentenceOf(index);
    const nodes = parts.map((part) => (typeof part === "string" ? part : make("bdi", sideClass(part.side), part.name)));
    const sentence = make("p", "", ...nodes);
    const { payload, rule } = unpackEvent(event);
    const row = make("div", "row", make("time", "", (event.time_ms / 1000).toFixed(3)), sentence);
    if (rule.major && rule.major(payload)) row.classList.add("major");
    row.id = `event-${index}`;
    row.title = sentence.textContent || "";
    row.setAttribute("role", "listitem");
    Object.assign(row.style, { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
    row.addEventListener("click", () => player.stepTo(index + 1));
    return row;
  }

  function updateRows() {
    const { scrollTop, clientHeight } = scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - OFFSCREEN_ROWS);
    const end = Math.min(events.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + OFFSCREEN_ROWS);
    const oldRows = rows;
    rows = new Map();
    for (let index = first; index < end; index++) {
      const row = oldRows.get(index) || makeRow(index);
      row.classList.toggle("current", index === player.count - 1);
      row.classList.toggle("ahead", index >= player.count);
      rows.set(index, row);
    }
    // Rows that stay are not moved, since that would cancel a click on one.
    const wanted = [...rows.values()];
    for (const row of [...list.children]) if (!wanted.includes(/** @type {HTMLElement} */ (row))) row.remove();
    wanted.forEach((row, place) => row.isConnected || list.insertBefore(row, list.children[place] || null));
  }

  return () => {
    const { count, playing } = player;
    if (names.korean !== drawn.korean) rows.clear();
    if (count !== drawn.count) {
      // While playback is paused, a row in view stays where it is, since it may be under the pointer.
      const { scrollTop, clientHeight } = scroller;
      const top = (count - 1) * ROW_HEIGHT;
      const inView = top >= scrollTop && top + ROW_HEIGHT <= scrollTop + clientHeight;
      if (playing || !inView) scroller.scrollTop = top - 0.65 * clientHeight;
    }
    drawn = { count, korean: names.korean };
    setText(position, `${formatNumber(count)} of ${formatNumber(events.length)}`);
    updateRows();
  };
}
