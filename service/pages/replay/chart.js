// Plots each side's total HP over time, and marks the deaths and the playback position.

import { find, make, percent } from "../dom.js";
import { enumText, formatSeconds } from "./names.js";
import { SIDES } from "./units.js";

/** These must match the SVG's viewBox in page.html. */
const CHART_WIDTH = 1000;
const CHART_HEIGHT = 100;

export class Chart {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    const { totals, deaths, duration, peakHp } = player.timeline;
    this.player = player;
    this.playhead = find("#playhead");
    this.span = Math.max(duration, 1);
    this.top = Math.max(...peakHp);

    SIDES.forEach((side, index) => this.plot(enumText(side), totals.map(({ time, hp }) => [time, hp[index]])));
    for (const { time, hp } of deaths) this.mark("death", "✕", time, hp);
    for (const time of axisTicks(this.span, 8)) this.mark("time", formatSeconds(time), time, 0);
    const compact = new Intl.NumberFormat("en", { notation: "compact" });
    for (const hp of axisTicks(this.top, 3)) this.mark("level", compact.format(hp), 0, hp);
  }

  draw() {
    this.playhead.style.left = percent(this.player.time / this.span);
  }

  /**
   * @private
   * @param {string} side
   * @param {number[][]} points Each point is a time and an HP total.
   */
  plot(side, points) {
    /** @param {number} hp */
    const y = (hp) => (CHART_HEIGHT * (1 - hp / this.top)).toFixed(1);
    // Only the last point in each column is drawn, which bounds the path's length.
    const columns = new Map(points.map(([time, hp]) => [Math.round((CHART_WIDTH * time) / this.span), hp]));
    const line = `M0 ${y(points[0][1])}${[...columns].map(([x, hp]) => `H${x}V${y(hp)}`).join("")}`;
    find(`#line-${side}`).setAttribute("d", line);
    find(`#area-${side}`).setAttribute("d", `${line}V${CHART_HEIGHT}H0z`);
  }

  /**
   * @private
   * @param {string} kind
   * @param {string} text
   * @param {number} time
   * @param {number} hp
   */
  mark(kind, text, time, hp) {
    const mark = make("span", `mark ${kind}`, text);
    Object.assign(mark.style, { left: percent(time / this.span), top: percent(1 - hp / this.top) });
    this.playhead.before(mark);
  }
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
