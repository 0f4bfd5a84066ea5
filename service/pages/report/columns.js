// The kinds of table column that all reports share.

import { make } from "../dom.js";
import { whisker } from "./charts.js";
import { badge, intervalText } from "./components.js";
import { entryLabel, fullName } from "./entry_links.js";
import { localize, term } from "./text.js";

/** @typedef {import("./types.js").Estimate} Estimate */

/** @param {Estimate | undefined} estimate */
export const valueOf = (estimate) => estimate && estimate.value;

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
    if (!estimate) return make("span", "", "– ", make("small", "range"));
    const range = make("small", "range", intervalText(estimate, format));
    return make("span", estimate.thin ? "thin" : "", `${format(estimate.value)} `, range);
  };
  return { title, key: (row) => valueOf(of(row)), cell };
}

/**
 * Returns a column that draws each row's estimate and interval, all on one scale.
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => Estimate | undefined} of
 * @param {(row: Row) => boolean} flagged
 * @param {number} [margin] The values within this distance of 0 are shaded.
 * @returns {import("./table.js").Column<Row>}
 */
export function whiskerColumn(rows, of, flagged, margin = 0) {
  const limit = rows.map(of).reduce((most, each) =>
    (each && !each.thin ? Math.max(most, -(each.low || 0), each.high || 0) : most), Math.max(0.01, 2 * margin));
  const cell = (/** @type {Row} */ row) => {
    const estimate = of(row);
    return estimate ? whisker(estimate, limit, flagged(row), margin) : "";
  };
  return { title: localize("95% interval", "95% 구간"), key: (row) => valueOf(of(row)), cell, style: "figure" };
}

/**
 * @template Row
 * @param {(row: Row) => import("./types.js").EntryName} of
 * @param {string} [title]
 * @returns {import("./table.js").Column<Row>}
 */
export const entryColumn = (of, title = localize("Entry", "항목")) =>
  ({ title, key: (row) => fullName(of(row)), cell: (row) => entryLabel(of(row)), style: "text" });

/**
 * Returns a column of text from a file or a command line, which is shown as it is.
 * @template Row
 * @param {string} title
 * @param {(row: Row) => string} key
 * @returns {import("./table.js").Column<Row>}
 */
export const codeColumn = (title, key) => ({ title, key, cell: (row) => make("code", "", key(row)), style: "text" });

/**
 * Returns a column of keywords, such as archetypes.
 * @template Row
 * @param {string} title
 * @param {(row: Row) => string} of
 * @returns {import("./table.js").Column<Row>}
 */
export const termColumn = (title, of) => ({ title, key: (row) => term(of(row)), style: "tag" });

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => string} of
 * @returns {import("./table.js").Column<Row>}
 */
export const badgeColumn = (title, of) => ({ ...termColumn(title, of), cell: (row) => badge(of(row)) });
