// Charts, as SVG.

import { make } from "../dom.js";

/** @typedef {(value: number) => string} Format */

// Okabe and Ito's.
const PALETTE = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#555"];
const PLOT = { width: 600, height: 230, left: 52, right: 14, top: 10, bottom: 26 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * An estimate and its interval, on a line from `-reach` to `reach`.
 * @param {import("./types.js").Estimate} estimate
 * @param {number} reach
 * @param {boolean} flagged
 */
export function whisker({ value, low = value, high = value }, reach, flagged) {
  const x = (/** @type {number} */ at) => 75 + 70 * Math.max(-1, Math.min(1, at / reach));
  const tone = value > 0 ? "mark up" : "mark down";
  return shape("svg", { class: "whisker", viewBox: "0 0 150 16", "aria-hidden": "true" },
    shape("line", { class: "axis", x1: 75, x2: 75, y1: 0, y2: 16 }),
    shape("g", { class: flagged ? tone : "mark", opacity: flagged ? 1 : 0.55 },
      shape("line", { x1: x(low), x2: x(high), y1: 8, y2: 8, "stroke-width": 2 }),
      shape("circle", { cx: x(value), cy: 8, r: 3 })));
}

/**
 * Round numbers that cover a range.
 * @param {number[]} values
 */
function ticksOver(values) {
  const low = Math.min(0, ...values);
  const span = Math.max(0, ...values) - low || 1;
  const power = 10 ** Math.floor(Math.log10(span / 6));
  const step = power * ([1, 2, 5].find((each) => span / (each * power) <= 6) || 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil((low + span) / step - 1e-9) - first + 1 }, (_, i) => (first + i) * step);
}

/** A pair of axes that cover some values. */
class Plot {
  /**
   * @param {string} label
   * @param {{values: number[], format: Format}} across
   * @param {{values: number[], format: Format}} up
   */
  constructor(label, across, up) {
    const { width, height, left, right, top, bottom } = PLOT;
    const scale = (/** @type {number[]} */ ticks, /** @type {number} */ from, /** @type {number} */ to) =>
      (/** @type {number} */ value) => from + (to - from) * (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);
    const [xs, ys] = [ticksOver(across.values), ticksOver(up.values)];
    this.x = scale(xs, left, width - right);
    this.y = scale(ys, height - bottom, top);
    this.svg = shape("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
    for (const tick of ys) {
      const y = this.y(tick);
      this.svg.append(shape("line", { class: tick === 0 ? "axis" : "grid", x1: left, x2: width - right, y1: y, y2: y }),
        shape("text", { x: left - 6, y: y + 4, "text-anchor": "end" }, up.format(tick)));
    }
    for (const tick of xs) {
      this.svg.append(shape("text", { x: this.x(tick), y: height - 8, "text-anchor": "middle" }, across.format(tick)));
    }
  }
}

/**
 * @param {string} label
 * @param {number[]} heights Bar n covers n to n + 1 times `step`.
 * @param {number} step
 * @param {Format} across
 * @param {Format} up
 */
export function histogram(label, heights, step, across, up) {
  const plot = new Plot(label, { values: [heights.length * step], format: across }, { values: heights, format: up });
  heights.forEach((height, bin) => {
    const [x, y] = [plot.x(bin * step), plot.y(height)];
    const size = { width: Math.max(1, plot.x(step) - plot.x(0) - 1), height: plot.y(0) - y };
    plot.svg.append(shape("rect", { x, y, ...size, fill: PALETTE[0] },
      shape("title", {}, `${across(bin * step)}: ${up(height)}`)));
  });
  return plot.svg;
}

/**
 * @param {string} label
 * @param {{x: number, y: number, tone: string, name: string}[]} dots
 * @param {Format} across
 * @param {Format} up
 */
export function scatter(label, dots, across, up) {
  const plot = new Plot(label, { values: dots.map(({ x }) => x), format: across },
    { values: dots.map(({ y }) => y), format: up });
  /** @type {number[][]} */
  const named = [];
  for (const { x, y, tone, name } of [...dots].sort((a, b) => Math.abs(b.y) - Math.abs(a.y))) {
    const [cx, cy] = [plot.x(x), plot.y(y)];
    plot.svg.append(shape("circle", { class: `mark ${tone}`, cx, cy, r: 3, opacity: tone ? 0.9 : 0.35 },
      shape("title", {}, `${name}: ${across(x)}, ${up(y)}`)));
    const crowded = named.some(([atX, atY]) => Math.abs(atX - cx) < 150 && Math.abs(atY - cy) < 13);
    if (!tone || crowded || named.length === 8) continue;
    named.push([cx, cy]);
    const leftward = cx > 0.75 * PLOT.width;
    plot.svg.append(shape("text", { x: cx + (leftward ? -6 : 6), y: cy + 4, "text-anchor": leftward ? "end" : "start" },
      name));
  }
  return plot.svg;
}

/**
 * @param {string} label
 * @param {{name: string, dots: number[][]}[]} series Each dot is [x, y], in the order of x.
 * @param {Format} across
 * @param {Format} up
 */
export function lines(label, series, across, up) {
  const dots = series.flatMap((each) => each.dots);
  const plot = new Plot(label, { values: dots.map(([x]) => x), format: across },
    { values: dots.map(([, y]) => y), format: up });
  const legend = series.map((each, index) => {
    const colour = PALETTE[index % PALETTE.length];
    const path = each.dots.map(([x, y]) => `${plot.x(x)},${plot.y(y)}`).join(" ");
    plot.svg.append(shape("polyline", { points: path, fill: "none", stroke: colour, "stroke-width": 2 }),
      ...each.dots.map(([x, y]) => shape("circle", { cx: plot.x(x), cy: plot.y(y), r: 2.5, fill: colour },
        shape("title", {}, `${each.name}, ${across(x)}: ${up(y)}`))));
    const swatch = make("span", "", "● ");
    swatch.style.color = colour;
    return make("span", "", swatch, each.name);
  });
  return make("div", "", plot.svg, make("div", "legend", ...legend));
}
