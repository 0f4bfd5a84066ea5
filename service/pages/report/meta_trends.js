// Charts the entries over the kept reports, and lists the patches between those reports.

import { make } from "../dom.js";
import { badge, block, dropdown, note, section } from "./components.js";
import { entryLabel, keyOf } from "./entry_links.js";
import { entriesDropdown, MARGIN_OF_PAR, TITLES } from "./meta_entries.js";
import { patchDetails } from "./meta_movement.js";
import { showMore } from "./table.js";
import { counted, formatInteger, localize, points, roundShare } from "./text.js";
import { trendChart } from "./trend_chart.js";

/** @typedef {import("./types.js").EntryStats} EntryStats */

/**
 * @typedef {import("./trend_chart.js").Measure &
 *   {id: "value_over_par" | "value_over_replacement" | "win_rate" | "usage"}} HistoryMeasure
 */

// An entry has clearly moved if its intervals in two reports are further apart than this.
const CLEAR_GAP = 0.01;

/** @type {HistoryMeasure} */
export const VALUE_OVER_PAR =
  { id: "value_over_par", title: TITLES.par, format: points, origin: 0, margin: MARGIN_OF_PAR };

/** @type {HistoryMeasure[]} */
const MEASURES = [
  VALUE_OVER_PAR,
  { id: "value_over_replacement", title: TITLES.replacement, format: points, origin: 0, margin: 0 },
  { id: "win_rate", title: TITLES.winRate, format: roundShare, origin: 0.5, margin: 0 },
  { id: "usage", title: TITLES.usage, format: roundShare, origin: 0, margin: 0 },
];

/**
 * @param {string} name The menu's name in the address.
 * @param {(measure: HistoryMeasure) => Node} draw
 */
const measureDropdown = (name, draw) => dropdown(name, localize("Figure", "지표"), MEASURES, draw);

/** The kept reports, arranged for drawing any entry's history. */
export class Trends {
  /** @param {import("./types.js").History} history */
  constructor({ reports, entries }) {
    this.steps = reports.map(({ date, folder }, index) =>
      ({ tick: date ? date.slice(5) : `#${index + 1}`, name: date || folder || `#${index + 1}` }));
    this.points = new Map(entries.map((each) => [keyOf(each.entry), each.points]));
    this.patches = reports.flatMap(({ patch }, before) => (patch ? [{ patch, before }] : []))
      .map((each, index) => ({ ...each, label: String(index + 1), touched: new Set(each.patch.entries) }));
  }

  /**
   * @param {string} key
   * @param {HistoryMeasure} measure
   * @param {boolean} small
   */
  chart(key, measure, small) {
    /** @type {import("./trend_chart.js").Step[]} */
    const steps = this.steps.map((step) => ({ ...step, value: measure.id === "usage" ? 0 : undefined }));
    for (const point of this.points.get(key) || []) {
      const interval = measure === VALUE_OVER_PAR ? { low: point.low, high: point.high } : {};
      Object.assign(steps[point.report], { value: point[measure.id], thin: point.verdict === "thin" }, interval);
    }
    const markers = this.patches.map(({ before, label, touched }) =>
      ({ before, label, tooltip: this.patchTitle(label, before), highlighted: touched.has(key) }));
    return trendChart(measure, steps, markers, small);
  }

  /**
   * @param {string} label
   * @param {number} before
   */
  patchTitle(label, before) {
    const { name } = this.steps[before];
    return localize(`Patch ${label}, first seen in ${name}`, `패치 ${label}: ${name} 보고서부터`);
  }

  /**
   * Lists the patches, with the latest first.
   * @param {string} name The list's name in the address.
   * @param {string} [key] If an entry is given, only the patches that changed it show their changes.
   */
  patchList(name, key) {
    if (this.patches.length === 0) return note("The game did not change in this time.", "이 기간에는 패치가 없었습니다.");
    const items = (/** @type {number} */ count) => this.patches.slice(-count).reverse().map((each) => {
      const touched = key !== undefined && each.touched.has(key);
      const passedBy = key !== undefined && !touched && each.patch.changes.length > 0;
      const remark = touched ? localize("changed this entry", "이 항목을 바꿈") : localize("left it alone", "이 항목은 그대로");
      return make("li", touched ? "touched" : "", make("b", "", this.patchTitle(each.label, each.before)), " ",
        touched || passedBy ? make("small", "", remark) : "",
        passedBy ? "" : patchDetails(each.patch, key && key.split(".")[1]));
    });
    const list = make("ul", "patches");
    return make("div", "", list, showMore(name, this.patches.length, 5, (n) => list.replaceChildren(...items(n))));
  }

  /**
   * Returns the entries that patches changed, then those that clearly moved between two reports, and then the others.
   * Within each group, the furthest from par come first.
   * @param {EntryStats[]} entries
   */
  mostChangedFirst(entries) {
    const interest = (/** @type {EntryStats} */ { entry, value_over_par: value }) => {
      const key = keyOf(entry);
      const sound = (this.points.get(key) || []).filter(({ verdict }) => verdict !== "thin");
      const gap = Math.max(...sound.map(({ low = -1 }) => low)) - Math.min(...sound.map(({ high = 1 }) => high));
      const patched = this.patches.some(({ touched }) => touched.has(key));
      return 4 * Number(patched) + 2 * Number(gap > CLEAR_GAP) + (value && !value.thin ? Math.abs(value.value) : 0);
    };
    return entries.map((row) => ({ row, interest: interest(row) }))
      .sort((a, b) => b.interest - a.interest).map(({ row }) => row);
  }

  /**
   * Returns the history of one entry, for its own view.
   * @param {string} key
   */
  entryHistory(key) {
    if (!this.points.has(key)) return note("No deck of the kept reports held it.", "보관된 보고서에서 이 항목을 든 덱이 없습니다.");
    return make("div", "columns", measureDropdown("history", (measure) => this.chart(key, measure, false)),
      this.patchList("entry-patches", key));
  }

  /**
   * @param {EntryStats[]} rows
   * @param {HistoryMeasure} measure
   */
  chartGrid(rows, measure) {
    if (rows.length === 0) return note("None.", "없습니다.");
    const grid = make("div", "chart-grid");
    const card = (/** @type {EntryStats} */ { entry, verdict }) => make("figure", "",
      make("figcaption", "", entryLabel(entry), badge(verdict)), this.chart(keyOf(entry), measure, true));
    return make("div", "", grid, showMore("trends", rows.length, 8,
      (count) => grid.append(...rows.slice(grid.children.length, count).map(card))));
  }

  /** @param {EntryStats[]} entries */
  section(entries) {
    const count = this.steps.length;
    const title = localize("Trends", "추이");
    if (count < 2) {
      return section("trends", title, note("This is the only report so far. Trends start with the next one.",
        "아직 보고서가 하나뿐입니다. 추이는 다음 보고서부터 표시됩니다."));
    }
    const span = [this.steps[0].name, this.steps[count - 1].name];
    const charted = this.mostChangedFirst(entries.filter(({ entry }) => this.points.has(keyOf(entry))));
    return section("trends", title,
      note(`${counted(count, "report")}, from ${span.join(" to ")}. A numbered line is a patch, and is solid where ` +
        "it changed the entry. A hollow dot rests on too few players. Patched entries come first, then those " +
        "that clearly moved, and then the furthest from par.",
      `보고서 ${formatInteger(count)}개(${span.join("~")})입니다. 번호가 붙은 세로선은 패치이고, 해당 항목을 바꾼 패치는 ` +
        "실선입니다. 속이 빈 점은 플레이어가 너무 적은 값입니다. 패치된 항목, 뚜렷하게 변한 항목, 기준에서 먼 항목 순서입니다."),
      entriesDropdown("trends", charted,
        (rows) => measureDropdown("trends-figure", (measure) => this.chartGrid(rows, measure))),
      block(localize("Patches", "패치"), this.patchList("patches")));
  }
}
