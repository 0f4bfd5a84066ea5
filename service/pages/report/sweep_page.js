// Builds the page of a sweep of two numbers, which is a heat map.

import { make } from "../dom.js";
import { estimateColumn, numberColumn } from "./columns.js";
import { codeList, intervalText, note, section, statement } from "./components.js";
import { table } from "./table.js";
import { formatInteger, localize, nameOf, points, share, stampText, term } from "./text.js";

/**
 * @typedef {{key: string, current: number, scaled: boolean, values: number[]}} Axis
 * @typedef {{row_value: number, column_value: number, estimate?: import("./types.js").Estimate, fits: boolean}} Cell
 * @typedef {{stamp: import("./types.js").Stamp, rows: Axis, columns: Axis, entry: import("./types.js").EntryName,
 *   measure: string, target: number, cells: Cell[], best: Cell}} SweepReport
 */

// The deepest colour stands for at least this distance from the target, so that noise stays pale.
const LEAST_REACH = 0.05;

/** @param {SweepReport} report */
const formatOf = ({ measure }) => (measure === "win_rate" ? share : points);

/**
 * @param {Axis} axis
 * @param {number} value
 */
const valueText = ({ scaled }, value) => formatInteger(value) + (scaled ? "%" : "");

/**
 * @param {Axis} axis
 * @param {number} value
 */
const settingText = ({ key, scaled }, value) => (scaled ? `--set '${key}*=${value}%'` : `--set ${key}=${value}`);

/**
 * @param {Axis} axis
 * @param {number} value
 */
const axisHead = (axis, value) =>
  make("th", "", valueText(axis, value), value === axis.current ? make("small", "", localize("today", "현재")) : "");

/**
 * Returns whether the cell has too few battles to tell if it fits.
 * @param {SweepReport} report
 * @param {Cell} cell
 */
const isUnclear = ({ target }, { estimate, fits }) => estimate !== undefined && !fits &&
  (estimate.thin || (Number(estimate.low) <= target && target <= Number(estimate.high)));

/**
 * @param {SweepReport} report
 * @param {Cell} cell
 * @param {number} reach The distance from the target that gets the deepest colour.
 */
function heatCell(report, cell, reach) {
  const { estimate, fits } = cell;
  if (!estimate) return make("td", "thin", "–");
  const { value, thin } = estimate;
  const shown = make("td", thin ? "thin" : "", `${formatOf(report)(value)}${isUnclear(report, cell) ? "?" : ""}`);
  shown.classList.toggle("fits", fits);
  shown.title = intervalText(estimate, formatOf(report));
  const depth = thin ? 0 : 50 * Math.abs(value - report.target) / reach;
  shown.style.background =
    `color-mix(in srgb, var(${value > report.target ? "--up" : "--down"}) ${depth.toFixed(1)}%, transparent)`;
  return shown;
}

/** @param {SweepReport} report */
function sweepMap(report) {
  const { rows, columns, cells, target } = report;
  const gaps = cells.map(({ estimate }) => (estimate && !estimate.thin ? Math.abs(estimate.value - target) : 0));
  const reach = Math.max(LEAST_REACH, ...gaps);
  const head = make("tr", "", make("th", ""), ...columns.values.map((value) => axisHead(columns, value)));
  const body = rows.values.map((value) => make("tr", "", axisHead(rows, value),
    ...cells.filter((cell) => cell.row_value === value).map((cell) => heatCell(report, cell, reach))));
  return make("div", "sweep", make("table", "heat", make("thead", "", head), make("tbody", "", ...body)));
}

/** @param {SweepReport} report */
function mapSection(report) {
  const target = formatOf(report)(report.target);
  return section("map", localize("Heat map", "히트맵"),
    make("p", "statement", localize("Down: ", "세로: "), make("code", "", report.rows.key), " · ",
      localize("Across: ", "가로: "), make("code", "", report.columns.key)),
    note(`Orange is above the target, ${target}, and blue is below it. A framed cell fits the target. ` +
      "? has too few battles to tell, and – is refused by the catalog.",
    `목표는 ${target}입니다. 주황색은 목표보다 높고, 파란색은 낮습니다. 테두리가 있는 칸은 오차 범위 안에서 목표와 같습니다. ` +
      "?는 표본 부족, –는 카탈로그가 허용하지 않는 값입니다."),
    sweepMap(report));
}

/** @param {SweepReport} report */
function sweepAdvice(report) {
  const { rows, columns, cells, best } = report;
  if (!best.fits && cells.some((cell) => isUnclear(report, cell))) {
    return [statement("It is unclear whether any fits. Give it a larger budget, fewer steps or more decks.",
      "목표에 맞는 칸이 있는지 불확실합니다. 전투 수나 덱을 늘리거나 칸 수를 줄이세요.")];
  }
  const settings = [{ axis: rows, value: best.row_value }, { axis: columns, value: best.column_value }]
    .filter(({ axis, value }) => value !== axis.current).map(({ axis, value }) => settingText(axis, value));
  return [best.fits ? statement("The smallest change that fits:", "목표에 맞는 가장 작은 변경입니다.")
    : statement("None fits. These settings come nearest:", "목표에 맞는 칸이 없습니다. 가장 가까운 설정입니다."),
  settings.length > 0 ? codeList([settings.join(" ")]) : statement("No change.", "변경 없음.")];
}

/** @param {SweepReport} report */
function cellsSection(report) {
  const { rows, columns, cells, measure, target } = report;
  const gap = (/** @type {Cell} */ { estimate }) => (estimate ? Math.abs(estimate.value - target) : 2);
  return section("cells", localize("Nearest to the target", "목표에 가까운 값"),
    ...sweepAdvice(report),
    table("cells", [...cells].sort((a, b) => gap(a) - gap(b)), [
      numberColumn(localize("Down", "세로"), (row) => row.row_value, (value) => valueText(rows, value)),
      numberColumn(localize("Across", "가로"), (row) => row.column_value, (value) => valueText(columns, value)),
      estimateColumn(term(measure), (row) => row.estimate, formatOf(report)),
    ], 10));
}

/**
 * @param {SweepReport} report
 * @returns {import("./types.js").Page}
 */
export function sweepPage(report) {
  return {
    title: localize("Sweep", "두 수치 탐색"),
    subtitle: `${nameOf(report.entry)}: ${term(report.measure)}`,
    sections: () => [mapSection(report), cellsSection(report)],
    footer: stampText(report.stamp),
  };
}
