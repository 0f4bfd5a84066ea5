// The sections, tiles, table columns and menus that all reports share.

import { make } from "../dom.js";
import { whisker } from "./charts.js";
import { formatInteger, localize, nameOf, term } from "./text.js";

/** @typedef {import("./types.js").Estimate} Estimate */

/**
 * @param {string} id
 * @param {string} title
 * @param {(Node | string)[]} children
 */
export function section(id, title, ...children) {
  return Object.assign(make("section", "", make("h2", "", title), ...children), { id });
}

/**
 * @param {string} title
 * @param {(Node | string)[]} children
 */
export const block = (title, ...children) => make("div", "", make("h3", "", title), ...children);

/**
 * @param {string} english
 * @param {string} korean
 */
export const note = (english, korean) => make("p", "note", localize(english, korean));

/** @param {string} word */
export const badge = (word) => make("span", `badge ${word}`, term(word));

/**
 * @param {Estimate} estimate
 * @param {(value: number) => string} format
 */
export function intervalText({ low, high, thin }, format) {
  const range = low === undefined || high === undefined ? [] : [format(low) + localize(" to ", "~") + format(high)];
  return [...range, ...(thin ? [term("thin")] : [])].join(", ");
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} [detail]
 */
export function tile(label, value, detail = "") {
  return make("div", "tile", label, make("b", "", value), make("small", "", detail));
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number | undefined} key
 * @param {(value: number) => string} format
 * @returns {import("./table.js").Column<Row>}
 */
export function numberColumn(title, key, format) {
  const cell = (/** @type {Row} */ row) => {
    const value = key(row);
    return value === undefined ? "–" : format(value);
  };
  return { title, key, cell };
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => Estimate | undefined} of
 * @param {(value: number) => string} format
 * @returns {import("./table.js").Column<Row>}
 */
export function estimateColumn(title, of, format) {
  const cell = (/** @type {Row} */ row) => {
    const estimate = of(row);
    if (!estimate) return "–";
    const range = make("small", "range", intervalText(estimate, format));
    return make("span", estimate.thin ? "thin" : "", `${format(estimate.value)} `, range);
  };
  return { title, key: (row) => (of(row) || { value: undefined }).value, cell };
}

/**
 * Returns a column that draws each row's estimate and interval, all on one scale.
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => Estimate | undefined} of
 * @param {(row: Row) => boolean} flagged
 * @returns {import("./table.js").Column<Row>}
 */
export function whiskerColumn(rows, of, flagged) {
  const sizes = rows.map(of).map((each) => (each && !each.thin ? Math.max(-(each.low || 0), each.high || 0) : 0));
  const limit = Math.max(0.01, ...sizes);
  const cell = (/** @type {Row} */ row) => {
    const estimate = of(row);
    return estimate ? whisker(estimate, limit, flagged(row)) : "";
  };
  return { title: localize("95% interval", "95% 구간"), key: estimateColumn("", of, String).key, cell, text: true };
}

/**
 * @template Row
 * @param {(row: Row) => import("./types.js").EntryName} of
 * @returns {import("./table.js").Column<Row>}
 */
export function entryColumn(of) {
  const cell = (/** @type {Row} */ row) => {
    const { kind, id } = of(row);
    // Several items share a name, and differ in the id's last word.
    const detail = /_(common|rare|epic|legendary)$/.exec(id);
    const name = make("span", "", make("bdi", "", nameOf(of(row))), " ",
      make("small", "", term(kind) + (detail ? `, ${detail[1]}` : "")));
    return Object.assign(name, { title: id });
  };
  return { title: localize("Entry", "항목"), key: (row) => nameOf(of(row)), cell, text: true };
}

/**
 * Returns a menu with the result of `draw` for the selected choice below it. A single choice gets no menu.
 * @param {string} label
 * @param {string[]} choices
 * @param {(index: number) => Node} draw
 * @param {number} [first]
 */
export function dropdown(label, choices, draw, first = 0) {
  if (choices.length === 1) return draw(0);
  const menu = document.createElement("select");
  menu.setAttribute("aria-label", label);
  menu.append(...choices.map((choice) => make("option", "", choice)));
  menu.selectedIndex = first;
  const chosen = make("div", "", draw(first));
  menu.onchange = () => {
    chosen.textContent = "";
    chosen.append(draw(menu.selectedIndex));
  };
  return make("div", "", make("div", "controls", menu), chosen);
}

/** @param {import("./types.js").LadderSummary} ladder */
export function skippedLines({ skipped, skipped_lines }) {
  if (skipped === 0) return note("No line was skipped.", "건너뛴 줄이 없습니다.");
  return make("details", "",
    make("summary", "", localize(`Skipped: ${formatInteger(skipped)}`, `건너뛴 덱: ${formatInteger(skipped)}개`)),
    make("ul", "", ...skipped_lines.map((line) => make("li", "", make("code", "", line)))));
}
