// Tables that sort by any column, and show long lists a part at a time.

import { make } from "../dom.js";
import { formatInteger, localize } from "./text.js";

/**
 * A column sorts by `key`, and rows without a key come last. `cell` draws a row's cell; without it the key is shown as
 * text. `text` aligns a column that has a `cell` to the left.
 * @template Row
 * @typedef {{title: string, key: (row: Row) => number | string | undefined, cell?: (row: Row) => Node | string,
 *   text?: boolean}} Column
 */

/**
 * @param {number | string | undefined} a
 * @param {number | string | undefined} b
 * @param {number} direction
 */
function compareKeys(a, b, direction) {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return direction * (typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b));
}

/**
 * @template Row
 * @param {Row[]} rows They are shown in this order until the user sorts them.
 * @param {Column<Row>[]} columns
 * @param {number} [shown] This many rows are shown until the user asks for more.
 */
export function table(rows, columns, shown = 15) {
  if (rows.length === 0) return make("p", "note", localize("None.", "없습니다."));
  const sorted = [...rows];
  const body = make("tbody", "");
  const more = make("button", "more");
  const classOf = (/** @type {Column<Row>} */ column) => (column.text || !column.cell ? "text" : "");
  const draw = () => {
    body.textContent = "";
    for (const row of sorted.slice(0, shown)) {
      const cells = columns.map((each) => make("td", classOf(each), each.cell ? each.cell(row) : `${each.key(row)}`));
      body.append(make("tr", "", ...cells));
    }
    more.hidden = shown >= sorted.length;
    const total = formatInteger(sorted.length);
    more.textContent = localize(`Show more of ${total}`, `더 보기 (전체 ${total}개)`);
  };
  more.onclick = () => {
    shown += Math.max(200, shown);
    draw();
  };
  const heads = columns.map((column) => {
    const head = make("th", classOf(column), make("button", "", column.title));
    head.onclick = () => {
      const before = head.getAttribute("aria-sort");
      const ascending = before ? before === "descending" : classOf(column) === "text";
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      sorted.sort((a, b) => compareKeys(column.key(a), column.key(b), ascending ? 1 : -1));
      draw();
    };
    return head;
  });
  draw();
  return make("div", "", make("div", "scroller", make("table", "", make("thead", "", make("tr", "", ...heads)), body)),
    more);
}
