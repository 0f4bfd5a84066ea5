// The list of events, and the menu that narrows it to one unit's.

import { find, localize, make, setText, sideClass } from "../dom.js";
import { unpackEvent } from "./events.js";
import { LongList } from "./long_list.js";
import { isMarked } from "./marks.js";
import { formatNumber, fractionText } from "./names.js";
import { SIDES } from "./units.js";

/** When the list scrolls to the latest event, it puts that this far down the view. */
const CURRENT_ROW_DEPTH = 0.6;

/**
 * Sets up the list, and returns the function that redraws it.
 * @param {import("./player.js").Player} player
 * @param {import("./filter.js").Filter} filter
 * @param {import("./names.js").Names} names
 * @param {import("./sentences.js").SentenceOf} sentenceOf
 */
export function createLog(player, filter, names, sentenceOf) {
  const scroller = find("#log");
  const position = find("#position");
  const drawMenu = createFilterMenu(filter, names);
  let drawn = { passed: 0, chosen: -1, korean: names.korean };
  const list = new LongList(scroller, (row) => eventRow(filter.listed[row], player, names, sentenceOf), shadeRow);

  /**
   * @param {HTMLElement} element
   * @param {number} row
   */
  function shadeRow(element, row) {
    element.classList.toggle("current", row === drawn.passed - 1);
    element.classList.toggle("ahead", row >= drawn.passed);
  }

  return () => {
    const { passed, chosen, listed } = filter;
    const current = Math.max(0, passed - 1);
    const stale = chosen !== drawn.chosen || names.korean !== drawn.korean;
    // While playback is paused, a row in view stays where it is, since it may be under the pointer.
    const scrolls = stale || (passed !== drawn.passed && (player.playing || !list.isInView(current)));
    drawn = { passed, chosen, korean: names.korean };
    drawMenu();
    setText(position, fractionText(formatNumber(passed), formatNumber(listed.length)));
    if (stale) list.reset(listed.length);
    if (scrolls) list.drawAround(current, CURRENT_ROW_DEPTH * scroller.clientHeight);
    else list.draw();
  };
}

/**
 * @param {number} index
 * @param {import("./player.js").Player} player
 * @param {import("./names.js").Names} names
 * @param {import("./sentences.js").SentenceOf} sentenceOf
 */
function eventRow(index, player, names, sentenceOf) {
  const event = player.timeline.events[index];
  const parts = sentenceOf(index);
  const nodes = parts.map((part) => (typeof part === "string" ? part : make("bdi", sideClass(part.side), part.name)));
  const row = make("div", "row", make("time", "", (event.time_ms / 1000).toFixed(3)), make("p", "", ...nodes));
  const { payload, rule } = unpackEvent(event);
  const { cause } = event;
  // The cause of a dodge is an entry of the side that dodges.
  const { side } = names.owner(event.dodge ? event.target : event.source);
  row.classList.toggle("major", Boolean(rule.major && rule.major(payload)));
  row.classList.toggle("marked", Boolean(cause && isMarked(side, cause.kind, cause.entry)));
  row.id = `event-${index}`;
  row.setAttribute("role", "listitem");
  row.addEventListener("click", () => player.stepTo(index + 1));
  return row;
}

/**
 * Sets up the menu of units and banners, and returns the function that redraws it.
 * @param {import("./filter.js").Filter} filter
 * @param {import("./names.js").Names} names
 */
function createFilterMenu(filter, names) {
  const menu = /** @type {HTMLSelectElement} */ (find("#filter"));
  menu.addEventListener("change", () => filter.choose(Number(menu.value)));
  const option = (/** @type {number} */ id) => new Option(names.owner(id).name, String(id));
  // A banner's id is its side's index plus 1.
  const ids = SIDES.flatMap((side, index) =>
    [index + 1, ...names.allUnits.filter((unit) => unit.side === side).map(({ id }) => id)]);
  const fill = names.onSwitch(() =>
    menu.replaceChildren(new Option(localize("All units", "모든 기물"), "0"), ...ids.map(option)));
  return () => {
    fill();
    // Setting the value on every frame would keep resetting the menu while it is open.
    if (menu.value !== String(filter.chosen)) menu.value = String(filter.chosen);
    menu.classList.toggle("narrowed", filter.chosen !== 0);
  };
}
