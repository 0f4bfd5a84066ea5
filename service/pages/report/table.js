// Tables that sort by any column, show long lists a part at a time, and fit any screen.

import { make } from "../dom.js";
import { setting, storeSetting } from "./address.js";
import { formatInteger, localize } from "./text.js";

/**
 * A column sorts by `key`, and rows without a key come last. `cell` draws a row's cell; without it the key is shown as
 * text. `style` is the cells' class: "text" for names, "wide" for other long text, "tag" for a short word, and
 * "figure" for a drawing. A column that has a `cell` and no `style` holds numbers.
 * @template Row
 * @typedef {{title: string, key: (row: Row) => number | string | undefined, cell?: (row: Row) => Node | string,
 *   style?: "text" | "wide" | "tag" | "figure"}} Column
 */

// An address can ask for at most this many rows, so that no link makes the page hang.
const MAX_RESTORED_ROWS = 2000;
// A card is much taller than a row, so a phone starts with fewer, unless the whole list is short.
const MAX_FIRST_ON_PHONE = 6;
const FEW_ROWS = 10;
const PHONE = matchMedia("(max-width: 760px)");
const COLLATOR = new Intl.Collator(document.documentElement.lang, { numeric: true });

/** Turns each table that is too wide for its place into a list of cards. Call it after adding tables to the page. */
export function fitTables() {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".table-box"));
  const boxes = [...all].filter((box) => box.clientWidth > 0 && box.dataset.fitted !== String(box.clientWidth));
  for (const box of boxes) box.classList.remove("cards");
  for (const box of boxes.filter((each) => each.scrollWidth > each.clientWidth)) box.classList.add("cards");
  for (const box of boxes) box.dataset.fitted = String(box.clientWidth);
}

/**
 * Draws the start of a long list, and returns the button that draws more of it.
 * @param {string} name The list's name in the address.
 * @param {number} total
 * @param {number} first This many items are shown until the user asks for more.
 * @param {(count: number) => void} draw
 */
export function showMore(name, total, first, draw) {
  const restored = Math.min(MAX_RESTORED_ROWS, parseInt(setting(`${name}-rows`), 10) || 0);
  let count = Math.max(restored, PHONE.matches && total > FEW_ROWS ? Math.min(first, MAX_FIRST_ON_PHONE) : first);
  const button = make("button", "show-more");
  const next = () => count + Math.max(200, count);
  const update = () => {
    const all = formatInteger(total);
    button.textContent = next() >= total ? localize(`Show all ${all}`, `${all}개 모두 보기`)
      : localize(`Show more of ${all}`, `더 보기 (전체 ${all}개)`);
    button.hidden = count >= total;
    draw(count);
  };
  button.onclick = () => {
    count = next();
    storeSetting(`${name}-rows`, String(count), button);
    update();
    fitTables();
  };
  update();
  return button;
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>} column
 * @param {number} direction
 */
function sortedBy(rows, column, direction) {
  const keyed = rows.map((row) => ({ row, key: column.key(row) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return direction * (typeof a === "string" ? COLLATOR.compare(a, String(b)) : a - Number(b));
  });
  return keyed.map(({ row }) => row);
}

/** @param {Column<any>} column */
const styleOf = (column) => column.style || (column.cell ? "number" : "text");

/**
 * @template Row
 * @param {Row} row
 * @param {Column<Row>[]} columns
 */
function tableRow(row, columns) {
  return make("tr", "", ...columns.map((column) => {
    const cell = make("td", styleOf(column), column.cell ? column.cell(row) : `${column.key(row)}`);
    // A card has no row of headings, so each cell shows its own.
    cell.dataset.label = column.title;
    return cell;
  }));
}

/**
 * @template Row
 * @param {string} name The table's name in the address, which no other table of the page has.
 * @param {Row[]} rows They are shown in this order until the user sorts them.
 * @param {Column<Row>[]} columns
 * @param {number} [first] This many rows are shown until the user asks for more.
 */
export function table(name, rows, columns, first = 15) {
  if (rows.length === 0) return make("p", "note", localize("None.", "없습니다."));
  const heads = columns.map((column) => make("th", styleOf(column), make("button", "", column.title)));
  const body = make("tbody", "");
  const headRow = make("tr", "", ...heads);
  headRow.dataset.label = localize("Sort by", "정렬");
  const box = make("div", "table-box", make("table", "", make("thead", "", headRow), body));
  let [sorted, shown] = [rows, 0];
  // The order is the number of the column, counted from 1, and is negative if it descends.
  let order = parseInt(setting(`${name}-sort`), 10);
  const sort = () => {
    const index = Math.abs(order) - 1;
    if (!columns[index]) return;
    sorted = sortedBy(rows, columns[index], Math.sign(order));
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[index].setAttribute("aria-sort", order > 0 ? "ascending" : "descending");
  };
  const draw = (/** @type {number} */ count) => {
    shown = count;
    body.textContent = "";
    for (const row of sorted.slice(0, count)) body.append(tableRow(row, columns));
    // The new rows may be wider.
    if (!box.classList.contains("cards")) delete box.dataset.fitted;
  };
  heads.forEach((head, index) => head.addEventListener("click", () => {
    const direction = ["number", "figure"].includes(styleOf(columns[index])) ? -1 : 1;
    order = Math.abs(order) === index + 1 ? -order : direction * (index + 1);
    storeSetting(`${name}-sort`, String(order), head);
    sort();
    draw(shown);
    fitTables();
  }));
  sort();
  return Object.assign(make("div", "", box, showMore(name, rows.length, first, draw)), { id: `${name}-table` });
}
