// The axes that the reports' charts are drawn on.

/** @typedef {(value: number) => string} Format */
/** @typedef {{from: number, to: number, ticks: number[], format: Format}} Axis */
/** @typedef {{width: number, height: number, left?: number, top?: number}} Size */

const MARGIN = { left: 46, right: 16, top: 10, bottom: 24 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Returns the size of a full chart. It is drawn narrower on a phone, where scaling would shrink its text. */
export const fullSize = () => ({ width: Math.max(260, Math.min(580, innerWidth - 50)), height: 230 });

/**
 * Returns an axis with round ticks that covers `origin` and all of `values`.
 * @param {number[]} values
 * @param {Format} format
 * @param {{steps?: number, origin?: number, minStep?: number}} [options] `steps` is roughly the most steps to take.
 * @returns {Axis}
 */
export function roundAxis(values, format, options = {}) {
  const { steps = 6, origin = 0, minStep = 0.001 } = options;
  const low = values.reduce((a, b) => Math.min(a, b), origin);
  const span = values.reduce((a, b) => Math.max(a, b), origin) - low || steps * minStep;
  const power = 10 ** Math.floor(Math.log10(span / steps));
  const step = Math.max(minStep, power * ([1, 2, 5].find((each) => span / (each * power) <= steps) || 10));
  const first = Math.floor(low / step + 1e-9);
  const count = Math.max(1, Math.ceil((low + span) / step - 1e-9) - first);
  const ticks = Array.from({ length: count + 1 }, (_, i) => (first + i) * step);
  return { from: ticks[0], to: ticks[count], ticks, format };
}

/**
 * Returns the function that maps an axis onto the coordinates from `start` to `end`. Values beyond it go to its ends.
 * @param {Axis} axis
 * @param {number} start
 * @param {number} end
 */
const scale = ({ from, to }, start, end) =>
  (/** @type {number} */ value) => start + (end - start) * Math.max(0, Math.min(1, (value - from) / (to - from)));

/** A Plot draws two axes, and its `x` and `y` map values to coordinates in its `svg`. */
export class Plot {
  /**
   * @param {string} label
   * @param {Axis} xAxis
   * @param {Axis} yAxis
   * @param {Size} [size]
   */
  constructor(label, xAxis, yAxis, size = fullSize()) {
    const { width, height, left = MARGIN.left, top = MARGIN.top } = size;
    const right = width - MARGIN.right;
    this.width = width;
    this.top = top;
    this.bottom = height - MARGIN.bottom;
    this.x = scale(xAxis, left, right);
    this.y = scale(yAxis, this.bottom, top);
    this.svg = makeSvg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
    for (const tick of yAxis.ticks) {
      const y = this.y(tick);
      this.add("line", { class: tick === 0 ? "axis" : "grid", x1: left, x2: right, y1: y, y2: y });
      this.add("text", { x: left - 6, y: y + 4, "text-anchor": "end" }, yAxis.format(tick));
    }
    for (const tick of xAxis.ticks) {
      this.add("text", { x: this.x(tick), y: height - 6, "text-anchor": "middle" }, xAxis.format(tick));
    }
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {(Node | string)[]} children
   */
  add(tag, attributes, ...children) {
    this.svg.append(makeSvg(tag, attributes, ...children));
  }

  /**
   * Adds a dot with a tooltip, which is a link if it has an `href`. The keyboard passes over it, since the search box
   * leads to the same place.
   * @param {Record<string, string | number>} attributes
   * @param {string} tooltip
   * @param {string} [href]
   */
  addDot(attributes, tooltip, href) {
    const dot = makeSvg("circle", attributes, makeSvg("title", {}, tooltip));
    this.svg.append(href ? makeSvg("a", { href, tabindex: -1 }, dot) : dot);
  }
}
