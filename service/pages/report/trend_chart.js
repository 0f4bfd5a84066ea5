// Charts one figure, with its interval, over a sequence such as the kept reports or the bands of days.

import { fullSize, makeSvg, Plot, roundAxis } from "./plot.js";

/**
 * One step of the sequence. `tick` is its short name for the axis, and it has no `value` if nothing was measured.
 * @typedef {{tick: string, name: string, value?: number, low?: number, high?: number, thin?: boolean}} Step
 *
 * A line just before the step `before`, such as a patch.
 * @typedef {{before: number, label: string, tooltip: string, highlighted: boolean}} Marker
 *
 * The axis always includes `origin`, and the values within `margin` of it are shaded.
 * @typedef {{title: string, format: import("./plot.js").Format, origin: number, margin: number}} Measure
 */

const SMALL = { width: 280, height: 130 };
const TICK_WIDTH = 56;
const MARKER_WIDTH = 14;

/**
 * Returns an axis that names as many steps as fit, always including the last.
 * @param {Step[]} steps
 * @param {number} width
 */
function stepAxis(steps, width) {
  const every = Math.ceil(steps.length / Math.floor(width / TICK_WIDTH - 1));
  const ticks = steps.map((_, index) => index).filter((index) => (steps.length - 1 - index) % every === 0);
  return { from: -0.5, to: steps.length - 0.5, ticks, format: (/** @type {number} */ index) => steps[index].tick };
}

/**
 * @param {Plot} plot
 * @param {Marker[]} markers
 */
function drawMarkers(plot, markers) {
  /** @type {number[]} */
  const labelled = [];
  // Where labels would overlap, the highlighted markers get theirs first.
  for (const marker of [...markers].sort((a, b) => Number(b.highlighted) - Number(a.highlighted))) {
    const x = plot.x(marker.before - 0.5);
    const hasRoom = labelled.every((other) => Math.abs(other - x) >= MARKER_WIDTH);
    if (hasRoom) labelled.push(x);
    plot.add("g", { class: marker.highlighted ? "marker highlighted" : "marker" }, makeSvg("title", {}, marker.tooltip),
      makeSvg("line", { x1: x, x2: x, y1: plot.top - 3, y2: plot.bottom }),
      hasRoom ? makeSvg("text", { x, y: plot.top - 6, "text-anchor": "middle" }, marker.label) : "");
  }
}

/**
 * Draws a dot and an interval for each step, and joins neighbours. A step without a value leaves a gap.
 * @param {Plot} plot
 * @param {Step[]} steps
 * @param {import("./plot.js").Format} format
 */
function drawSteps(plot, steps, format) {
  const spacing = plot.x(0.5) - plot.x(-0.5);
  let [line, intervals, joined] = ["", "", false];
  steps.forEach(({ value, low, high }, index) => {
    if (value !== undefined) line += `${joined ? "L" : "M"}${plot.x(index)},${plot.y(value)}`;
    if (low !== undefined && high !== undefined) intervals += `M${plot.x(index)},${plot.y(low)}V${plot.y(high)}`;
    joined = value !== undefined;
  });
  plot.add("path", { class: "intervals", d: intervals, "stroke-width": Math.min(6, spacing) });
  plot.add("path", { class: "line trend", d: line });
  steps.forEach(({ name, value, thin }, index) => {
    if (value === undefined) return;
    const r = Math.max(1, Math.min(3, spacing / 3));
    plot.addDot({ class: thin ? "step thin" : "step", cx: plot.x(index), cy: plot.y(value), r },
      `${name}: ${format(value)}`);
  });
}

/**
 * @param {Measure} measure
 * @param {Step[]} steps
 * @param {Marker[]} [markers]
 * @param {boolean} [small]
 */
export function trendChart({ title, format, origin, margin }, steps, markers = [], small = false) {
  const size = { ...(small ? SMALL : fullSize()), top: 18 };
  // A thin step's interval can be very wide, so it does not stretch the axis.
  const values = steps.flatMap(({ value = origin, low = value, high = value, thin }) => (thin ? [value] : [low, high]));
  const yAxis = roundAxis([...values, origin - margin, origin + margin], format, { steps: small ? 3 : 5, origin });
  const plot = new Plot(title, stepAxis(steps, size.width), yAxis, size);
  const [x, y] = [plot.x(-0.5), plot.y(origin + margin)];
  plot.add("rect", { class: "margin", x, y, width: plot.x(steps.length) - x, height: plot.y(origin - margin) - y });
  drawMarkers(plot, markers);
  drawSteps(plot, steps, format);
  return plot.svg;
}
