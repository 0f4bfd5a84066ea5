// Draws the reports' general charts as SVG.

import { make } from "../dom.js";
import { makeSvg, Plot, roundAxis } from "./plot.js";

/** @typedef {import("./plot.js").Format} Format */

// The style sheet has this many colours for series.
const SERIES_COLOURS = 7;
const MAX_NAMED_DOTS = 8;

/**
 * Draws an estimate and its interval on an axis from `-limit` to `limit`.
 * @param {import("./types.js").Estimate} estimate
 * @param {number} limit
 * @param {boolean} flagged
 * @param {number} margin The values within this distance of 0 are shaded.
 */
export function whisker({ value, low = value, high = value }, limit, flagged, margin) {
  const x = (/** @type {number} */ at) => 65 + 61 * Math.max(-1, Math.min(1, at / limit));
  const tone = value > 0 ? "mark up" : "mark down";
  return makeSvg("svg", { class: "whisker", viewBox: "0 0 130 16", "aria-hidden": "true" },
    makeSvg("rect", { class: "margin", x: x(-margin), width: x(margin) - x(-margin), height: 16 }),
    makeSvg("line", { class: "axis", x1: 65, x2: 65, y1: 0, y2: 16 }),
    makeSvg("g", { class: flagged ? tone : "mark", opacity: flagged ? 1 : 0.6 },
      makeSvg("line", { x1: x(low), x2: x(high), y1: 8, y2: 8, "stroke-width": 2 }),
      makeSvg("circle", { cx: x(value), cy: 8, r: 3 })));
}

/**
 * @param {string} label
 * @param {number[]} heights Bar n covers n to n + 1 times `step`.
 * @param {number} step
 * @param {Format} formatX
 * @param {Format} formatY
 */
export function histogram(label, heights, step, formatX, formatY) {
  const plot = new Plot(label, roundAxis([heights.length * step], formatX), roundAxis(heights, formatY));
  heights.forEach((height, bin) => {
    const [x, y] = [plot.x(bin * step), plot.y(height)];
    const size = { width: Math.max(1, plot.x(step) - plot.x(0) - 1), height: plot.y(0) - y };
    plot.add("rect", { class: "series-0", x, y, ...size, fill: "currentColor" },
      makeSvg("title", {}, `${formatX(bin * step)}: ${formatY(height)}`));
  });
  return plot.svg;
}

/**
 * Names the dots that have a tone and are furthest from 0, as far as there is room.
 * @param {string} label
 * @param {{x: number, y: number, tone: string, name: string, href: string}[]} dots
 * @param {Format} formatX
 * @param {Format} formatY
 */
export function scatter(label, dots, formatX, formatY) {
  const plot = new Plot(label, roundAxis(dots.map(({ x }) => x), formatX), roundAxis(dots.map(({ y }) => y), formatY));
  /** @type {{x: number, y: number, name: string}[]} */
  const named = [];
  for (const { x, y, tone, name, href } of [...dots].sort((a, b) => Math.abs(b.y) - Math.abs(a.y))) {
    const [cx, cy] = [plot.x(x), plot.y(y)];
    plot.addDot({ class: `mark ${tone}`, cx, cy, r: 3, opacity: tone ? 0.9 : 0.35 },
      `${name}: ${formatX(x)}, ${formatY(y)}`, href);
    const crowded = named.some((other) => Math.abs(other.x - cx) < 240 && Math.abs(other.y - cy) < 13);
    if (tone && !crowded && named.length < MAX_NAMED_DOTS) named.push({ x: cx, y: cy, name });
  }
  for (const { x, y, name } of named) {
    const position = x > plot.width / 2 ? { x: x - 6, "text-anchor": "end" } : { x: x + 6, "text-anchor": "start" };
    // A letter is about 7 units wide. A name that would be cut is left to the dot's tooltip.
    if (7 * name.length > Math.max(x, plot.width - x)) continue;
    plot.add("text", { class: "label", ...position, y: y + 4 }, name);
  }
  return plot.svg;
}

/**
 * @param {string} label
 * @param {{name: string, dots: number[][]}[]} series Each dot is [x, y], in the order of x, which is a whole number.
 * @param {Format} formatX
 * @param {Format} formatY
 * @param {number} [minStep] The least distance between the ticks of y.
 */
export function lineChart(label, series, formatX, formatY, minStep) {
  const dots = series.flatMap((each) => each.dots);
  const plot = new Plot(label, roundAxis(dots.map(([x]) => x), formatX, { minStep: 1 }),
    roundAxis(dots.map(([, y]) => y), formatY, { minStep }));
  const legend = series.map((each, index) => {
    const colour = `series-${index % SERIES_COLOURS}`;
    const path = each.dots.map(([x, y]) => `${plot.x(x)},${plot.y(y)}`).join(" ");
    plot.add("polyline", { class: `line ${colour}`, points: path });
    for (const [x, y] of each.dots) {
      plot.addDot({ class: colour, cx: plot.x(x), cy: plot.y(y), r: 2.5, fill: "currentColor" },
        `${each.name}, ${formatX(x)}: ${formatY(y)}`);
    }
    return make("span", "", make("span", colour, "● "), each.name);
  });
  return make("div", "", plot.svg, make("div", "legend", ...legend));
}
