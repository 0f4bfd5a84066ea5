// Charts the figures of a BalanceReport before and after its patch.

import { make } from "../dom.js";
import { commaList, daysText, figureFormat, metricTitle, subjectLabel } from "./balance_words.js";
import { block, intervalText, note, section } from "./components.js";
import { makeSvg, roundAxis } from "./plot.js";
import { showMore } from "./table.js";
import { localize, roundShare } from "./text.js";

/** @typedef {import("./types.js").Estimate} Estimate */
/** @typedef {import("./balance_types.js").FigureChange} FigureChange */

const FIRST_ROWS = 20;

/**
 * @param {Estimate} estimate
 * @returns {[number, number]}
 */
const endsOf = ({ value, low = value, high = value }) => [low, high];

/** @param {FigureChange} row */
const isThin = ({ before, after }) => [before, after].every((estimate) => !estimate || estimate.thin);

/** @param {FigureChange} row */
const sizeOf = ({ before, after }) =>
  Math.max(0, ...[before, after].map((estimate) => (estimate && !estimate.thin ? Math.abs(estimate.value) : 0)));

/**
 * @param {string} metric
 * @returns {import("./plot.js").Format}
 */
function tickFormat(metric) {
  if (metric.endsWith("_time")) return (milliseconds) => milliseconds / 1000 + localize(" s", "초");
  return metric === "value_over_par" ? (value) => String(Number((100 * value).toFixed(2))) : roundShare;
}

/**
 * Returns the position of a value along a row, as a percentage. Values beyond the axis go to its ends.
 * @param {import("./plot.js").Axis} axis
 * @param {number} value
 */
const along = ({ from, to }, value) => `${100 * Math.max(0, Math.min(1, (value - from) / (to - from)))}%`;

/**
 * Draws a ring at the figure before the patch, and a dot with its interval at the figure after it.
 * @param {FigureChange} row
 * @param {import("./plot.js").Axis} axis
 */
function track({ before, after }, axis) {
  const x = (/** @type {number} */ value) => along(axis, value);
  const span = (/** @type {string} */ name, /** @type {number} */ from, /** @type {number} */ to) =>
    makeSvg("line", { class: name, x1: x(from), x2: x(to), y1: "50%", y2: "50%" });
  const dot = (/** @type {string} */ name, /** @type {number} */ value) =>
    makeSvg("circle", { class: name, cx: x(value), cy: "50%", r: 4 });
  return makeSvg("svg", { class: "track", "aria-hidden": "true" },
    ...axis.ticks.map((tick) =>
      makeSvg("line", { class: tick === 0 ? "axis" : "grid", x1: x(tick), x2: x(tick), y1: 0, y2: "100%" })),
    after ? span("after-interval", ...endsOf(after)) : "",
    before && after ? span("travel", before.value, after.value) : "",
    before ? dot("before-dot", before.value) : "",
    after ? dot("after-dot", after.value) : "");
}

/**
 * @param {FigureChange} row
 * @param {import("./plot.js").Axis} axis
 */
function shiftRow(row, axis) {
  const { figure, before, after } = row;
  const format = figureFormat(figure.metric);
  const name = commaList(subjectLabel(figure), daysText(figure));
  const value = (/** @type {string} */ tag, /** @type {Estimate | undefined} */ estimate) =>
    (estimate ? make(tag, estimate.thin ? "thin" : "", format(estimate.value)) : "–");
  const values = make("span", "shift-text", value("span", before), " → ", value("b", after));
  values.title = after ? intervalText(after, format) : "";
  return make("div", isThin(row) ? "shift thin" : "shift",
    make("span", "", ...(name.length > 0 ? name : [localize("All days", "전체 일차")])), track(row, axis), values);
}

/**
 * Draws the figures of one metric on one axis. Those of entries come with the largest first.
 * @param {string} metric
 * @param {FigureChange[]} figures
 */
function shiftChart(metric, figures) {
  const rows = figures.some(({ figure }) => figure.of && figure.of.id && figure.of.kind !== "tier")
    ? [...figures].sort((a, b) => sizeOf(b) - sizeOf(a)) : figures;
  const values = rows.flatMap(({ before, after }) => [before, after])
    .flatMap((estimate) => (estimate && !estimate.thin ? [estimate.value, ...endsOf(estimate)] : []));
  const axis = roundAxis(values, tickFormat(metric), { minStep: metric.endsWith("_time") ? 100 : 0.001 });
  const ticks = makeSvg("svg", { class: "track", "aria-hidden": "true" }, ...axis.ticks.map((tick) =>
    makeSvg("text", { x: along(axis, tick), y: "75%", "text-anchor": "middle" }, axis.format(tick))));
  const body = make("div", "");
  const more = showMore(metric, rows.length, FIRST_ROWS,
    (count) => body.replaceChildren(...rows.slice(0, count).map((row) => shiftRow(row, axis))));
  return Object.assign(make("div", "shifts", make("div", "shift ticks", ticks), body, more), { id: `${metric}-chart` });
}

function legend() {
  return make("div", "legend", make("span", "", make("span", "before-key", "○ "), localize("Before", "변경 전")),
    make("span", "", make("span", "after-key", "● "), localize("After, with its 95% interval", "변경 후와 그 95% 구간")));
}

/** @param {import("./balance_types.js").BalanceReport} report */
export function figureSections({ figures }) {
  const ofMetric = (/** @type {string} */ metric) => figures.filter(({ figure }) => figure.metric === metric);
  const metrics = new Set(figures.map(({ figure }) => figure.metric));
  const sections = [];
  if (metrics.delete("value_over_par")) {
    sections.push(section("par", localize("Distance from par", "기준과의 거리"),
      note("Each entry's value over par, in points of score, with the furthest first. At 0 it is as strong as " +
        "its rank should be. Figures in italics rest on too few players, and no goal counts them.",
      "각 항목의 기준 대비 가치(%p)를 기준에서 먼 순서로 보여 줍니다. 0이면 등급에 맞는 강함입니다. " +
        "기울인 수치는 표본이 부족해서 목표에 반영하지 않습니다."),
      legend(), shiftChart("value_over_par", ofMetric("value_over_par"))));
  }
  if (metrics.size > 0) {
    sections.push(section("figures", localize("Before and after", "변경 전후"), legend(),
      ...[...metrics].map((metric) => block(metricTitle(metric), shiftChart(metric, ofMetric(metric))))));
  }
  return sections;
}
