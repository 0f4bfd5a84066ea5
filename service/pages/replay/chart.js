// Each side's total HP over time, with the deaths and the playhead.

import { find, make, percent } from "../dom.js";
import { enumWord, seconds } from "./names.js";
import { SIDES } from "./units.js";

/** The SVG's viewBox. */
const CHART_WIDTH = 1000;
const CHART_HEIGHT = 100;

export class Chart {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    const { totals, deaths, duration, peaks } = player.timeline;
    this.player = player;
    this.playhead = find("#playhead");
    this.span = Math.max(duration, 1);
    this.top = Math.max(...peaks);

    SIDES.forEach((side, index) => this.plot(enumWord(side), totals.map(({ time, hp }) => [time, hp[index]])));
    for (const { time, hp } of deaths) this.mark("death", "✕", time, hp);
    for (const time of roundSteps(this.span, 8)) this.mark("time", seconds(time), time, 0);
    const compact = new Intl.NumberFormat("en", { notation: "compact" });
    for (const hp of roundSteps(this.top, 3)) this.mark("level", compact.format(hp), 0, hp);
  }

  draw() {
    this.playhead.style.left = percent(this.player.time / this.span);
  }

  /**
   * @private
   * @param {string} side
   * @param {number[][]} points Pairs of time and HP.
   */
  plot(side, points) {
    /** @param {number} hp */
    const y = (hp) => (CHART_HEIGHT * (1 - hp / this.top)).toFixed(1);
    // The last point of each column stands for the rest, which bounds the path.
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
 * Round numbers from 0 to `limit`, in no more than `most` steps.
 * @param {number} limit
 * @param {number} most
 */
function roundSteps(limit, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(limit / most)));
  const step = power * ([1, 2, 5].find((factor) => limit / (factor * power) <= most) || 10);
  return Array.from({ length: Math.floor(limit / step) + 1 }, (_, index) => index * step);
}
