// Draws the reports' charts as SVG.

import { make } from "../dom.js";

/** @typedef {(value: number) => string} Format */

// These colours are from Okabe and Ito's colour-blind-safe palette.
const PALETTE = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#555"];
const PLOT = { width: 600, height: 230, left: 52, right: 14, top: 10, bottom: 26 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Draws an estimate and its interval on an axis from `-limit` to `limit`.
 * @param {import("./types.js").Estimate} estimate
 * @param {number} limit
 * @param {boolean} flagged
 */
export function whisker({ value, low = value, high = value }, limit, flagged) {
  const x = (/** @type {number} */ at) => 75 + 70 * Math.max(-1, Math.min(1, at / limit));
  const tone = value > 0 ? "mark up" : "mark down";
  return makeSvg("svg", { class: "whisker", viewBox: "0 0 150 16", "aria-hidden": "true" },
    makeSvg("line", { class: "axis", x1: 75, x2: 75, y1: 0, y2: 16 }),
    makeSvg("g", { class: flagged ? tone : "mark", opacity: flagged ? 1 : 0.55 },
      makeSvg("line", { x1: x(low), x2: x(high), y1: 8, y2: 8, "stroke-width": 2 }),
      makeSvg("circle", { cx: x(value), cy: 8, r: 3 })));
}

/**
 * Returns evenly spaced round numbers that cover 0 and all of `values`.
 * @param {number[]} values
 */
function axisTicks(values) {
  const low = Math.min(0, ...values);
  const span = Math.max(0, ...values) - low || 1;
  const power = 10 ** Math.floor(Math.log10(span / 6));
  const step = power * ([1, 2, 5].find((each) => span / (each * power) <= 6) || 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil((low + span) / step - 1e-9) - first + 1 }, (_, i) => (first + i) * step);
}

/** A Plot draws two axes, and its `x` and `y` map values to coordinates in its `svg`. */
class Plot {
  /**
   * @param {string} label
   * @param {{values: number[], format: Format}} xAxis
   * @param {{values: number[], format: Format}} yAxis
   */
  constructor(label, xAxis, yAxis) {
    const { width, height, left, right, top, bottom } = PLOT;
    const scale = (/** @type {number[]} */ ticks, /** @type {number} */ from, /** @type {number} */ to) =>
      (/** @type {number} */ value) => from + (to - from) * (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);
    const [xs, ys] = [axisTicks(xAxis.values), axisTicks(yAxis.values)];
    this.x = scale(xs, left, width - right);
    this.y = scale(ys, height - bottom, top);
    this.svg = makeSvg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
    for (const tick of ys) {
      const y = this.y(tick);
      this.svg.append(
        makeSvg("line", { class: tick === 0 ? "axis" : "grid", x1: left, x2: width - right, y1: y, y2: y }),
        makeSvg("text", { x: left - 6, y: y + 4, "text-anchor": "end" }, yAxis.format(tick)));
    }
    for (const tick of xs) {
      this.svg.append(makeSvg("text", { x: this.x(tick), y: height - 8, "text-anchor": "middle" }, xAxis.format(tick)));
    }
  }
}

/**
 * @param {string} label
 * @param {number[]} heights Bar n covers n to n + 1 times `step`.
 * @param {number} step
 * @param {Format} formatX
 * @param {Format} formatY
 */
export function histogram(label, heights, step, formatX, formatY) {
  const plot = new Plot(label, { values: [heights.length * step], format: formatX },
    { values: heights, format: formatY });
  heights.forEach((height, bin) => {
    const [x, y] = [plot.x(bin * step), plot.y(height)];
    const size = { width: Math.max(1, plot.x(step) - plot.x(0) - 1), height: plot.y(0) - y };
    plot.svg.append(makeSvg("rect", { x, y, ...size, fill: PALETTE[0] },
      makeSvg("title", {}, `${formatX(bin * step)}: ${formatY(height)}`)));
  });
  return plot.svg;
}

/**
 * @param {string} label
 * @param {{x: number, y: number, tone: string, name: string}[]} dots
 * @param {Format} formatX
 * @param {Format} formatY
 */
export function scatter(label, dots, formatX, formatY) {
  const plot = new Plot(label, { values: dots.map(({ x }) => x), format: formatX },
    { values: dots.map(({ y }) => y), format: formatY });
  /** @type {number[][]} */
  const named = [];
  for (const { x, y, tone, name } of [...dots].sort((a, b) => Math.abs(b.y) - Math.abs(a.y))) {
    const [cx, cy] = [plot.x(x), plot.y(y)];
    plot.svg.append(makeSvg("circle", { class: `mark ${tone}`, cx, cy, r: 3, opacity: tone ? 0.9 : 0.35 },
      makeSvg("title", {}, `${name}: ${formatX(x)}, ${formatY(y)}`)));
    const crowded = named.some(([atX, atY]) => Math.abs(atX - cx) < 150 && Math.abs(atY - cy) < 13);
    if (!tone || crowded || named.length === 8) continue;
    named.push([cx, cy]);
    const leftward = cx > 0.75 * PLOT.width;
    const position = leftward ? { x: cx - 6, "text-anchor": "end" } : { x: cx + 6, "text-anchor": "start" };
    plot.svg.append(makeSvg("text", { ...position, y: cy + 4 }, name));
  }
  return plot.svg;
}

/**
 * @param {string} label
 * @param {{name: string, dots: number[][]}[]} series Each dot is [x, y], in the order of x.
 * @param {Format} formatX
 * @param {Format} formatY
 */
export function lineChart(label, series, formatX, formatY) {
  const dots = series.flatMap((each) => each.dots);
  const plot = new Plot(label, { values: dots.map(([x]) => x), format: formatX },
    { values: dots.map(([, y]) => y), format: formatY });
  const legend = series.map((each, index) => {
    const colour = PALETTE[index % PALETTE.length];
    const path = each.dots.map(([x, y]) => `${plot.x(x)},${plot.y(y)}`).join(" ");
    plot.svg.append(makeSvg("polyline", { points: path, fill: "none", stroke: colour, "stroke-width": 2 }),
      ...each.dots.map(([x, y]) => makeSvg("circle", { cx: plot.x(x), cy: plot.y(y), r: 2.5, fill: colour },
        makeSvg("title", {}, `${each.name}, ${formatX(x)}: ${formatY(y)}`))));
    const swatch = make("span", "", "● ");
    swatch.style.color = colour;
    return make("span", "", swatch, each.name);
  });
  return make("div", "", plot.svg, make("div", "legend", ...legend));
}
