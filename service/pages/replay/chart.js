// Plots each side's total HP over time, and marks the deaths and the playback position.

import { find, localize, make, percent } from "../dom.js";
import { enumText, formatSeconds } from "./names.js";
import { SIDES } from "./units.js";

/** These must match the SVG's viewBox in page.html. */
const CHART_WIDTH = 1000;
const CHART_HEIGHT = 100;

/**
 * Sets up the chart, and returns the function that redraws it.
 * @param {import("./player.js").Player} player
 */
export function createChart(player) {
  const { totals, deaths, duration, peakHp } = player.timeline;
  const playhead = find("#playhead");
  const span = Math.max(duration, 1);
  const top = Math.max(...peakHp);

  const y = (/** @type {number} */ hp) => (CHART_HEIGHT * (1 - hp / top)).toFixed(1);
  SIDES.forEach((side, index) => {
    // Only the last point in each column is drawn, which bounds the path's length.
    const columns = new Map(totals.map(({ time, hp }) => [Math.round((CHART_WIDTH * time) / span), hp[index]]));
    const line = `M0 ${y(totals[0].hp[index])}${[...columns].map(([x, hp]) => `H${x}V${y(hp)}`).join("")}`;
    find(`#line-${enumText(side)}`).setAttribute("d", line);
    find(`#area-${enumText(side)}`).setAttribute("d", `${line}V${CHART_HEIGHT}H0z`);
  });

  /** @type {(kind: string, text: string, time: number, hp: number) => void} */
  const addMark = (kind, text, time, hp) => {
    const mark = make("span", `mark ${kind}`, text);
    Object.assign(mark.style, { left: percent(time / span), top: percent(1 - hp / top) });
    playhead.before(mark);
  };
  for (const { time, hp } of deaths) addMark("death", "✕", time, hp);
  for (const time of axisTicks(span, innerWidth < 600 ? 5 : 8)) addMark("time", formatSeconds(time), time, 0);
  const compact = new Intl.NumberFormat(localize("en", "ko"), { notation: "compact" });
  for (const hp of axisTicks(top, 3)) addMark("level", compact.format(hp), 0, hp);

  return () => {
    playhead.style.left = percent(player.time / span);
  };
}

/**
 * Returns evenly spaced round numbers from 0 to `limit`, in no more than `most` steps.
 * @param {number} limit
 * @param {number} most
 */
function axisTicks(limit, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(limit / most)));
  const step = power * ([1, 2, 5].find((factor) => limit / (factor * power) <= most) || 10);
  return Array.from({ length: Math.floor(limit / step) + 1 }, (_, index) => index * step);
}
