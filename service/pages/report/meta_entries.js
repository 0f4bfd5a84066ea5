// The meta report's table and charts of all entries' values.

import { make } from "../dom.js";
import { linkTo } from "./address.js";
import { scatter } from "./charts.js";
import { badgeColumn, entryColumn, estimateColumn, numberColumn, valueOf, whiskerColumn } from "./columns.js";
import { block, dropdown, note, section } from "./components.js";
import { keyOf } from "./entry_links.js";
import { table } from "./table.js";
import { formatInteger, localize, nameOf, points, roundShare, seconds, share, term } from "./text.js";

/** @typedef {import("./types.js").EntryStats} EntryStats */

// An entry is too strong or too weak only if it is clearly further than this from its par.
export const MARGIN_OF_PAR = 0.02;

/** The names of an entry's figures. */
export const TITLES = {
  par: localize("Value over par", "기준 대비 가치"),
  replacement: localize("Value over replacement", "동급 대비 가치"),
  removal: localize("Removal value", "제거 가치"),
  usage: localize("Usage", "사용률"),
  winRate: localize("Win rate", "승률"),
};

/**
 * Returns the class that colours an entry in a chart.
 * @param {EntryStats} row
 */
export const toneOf = ({ verdict }) => ({ too_strong: "up", too_weak: "down" }[verdict] || "");

/** @param {EntryStats} row */
const isFlagged = (row) => toneOf(row) !== "" || row.verdict === "useless";

/**
 * Returns the entries with the strongest first. Entries with too little data come last.
 * @param {EntryStats[]} entries
 */
export function sortedByValue(entries) {
  const rank = (/** @type {EntryStats} */ { value_over_par: value }) => {
    if (!value) return -Number.MAX_SAFE_INTEGER;
    return value.thin ? value.value - 100 : value.value;
  };
  return [...entries].sort((a, b) => rank(b) - rank(a));
}

/**
 * @template {EntryStats} Row
 * @param {Row[]} entries
 * @returns {import("./table.js").Column<Row>[]}
 */
export function valueColumns(entries) {
  return [
    estimateColumn(TITLES.par, (row) => row.value_over_par, points),
    whiskerColumn(entries, (row) => row.value_over_par, (row) => toneOf(row) !== "", MARGIN_OF_PAR),
    numberColumn(TITLES.usage, (row) => row.usage, share),
    numberColumn(localize("Decks", "덱 수"), (row) => row.holders, formatInteger),
    numberColumn(TITLES.winRate, (row) => valueOf(row.win_rate), share),
  ];
}

/**
 * Returns a menu of all entries, the flagged ones and each kind.
 * @param {string} name The menu's name in the address.
 * @param {EntryStats[]} entries
 * @param {(rows: EntryStats[]) => Node} draw
 */
export function entriesDropdown(name, entries, draw) {
  const ofKind = (/** @type {string} */ id) =>
    ({ id, title: term(id), rows: entries.filter((row) => row.entry.kind === id) });
  return dropdown(name, localize("Show", "보기"), [
    { id: "all", title: localize("All entries", "전체"), rows: entries },
    {
      id: "flagged", title: localize("Too strong, too weak or useless", "너무 강함, 너무 약함, 무의미"),
      rows: entries.filter(isFlagged),
    },
    ...[...new Set(entries.map((row) => row.entry.kind))].map(ofKind),
  ], ({ rows }) => draw(rows));
}

/**
 * @param {EntryStats[]} entries
 * @param {string} title
 * @param {(row: EntryStats) => number} xOf
 */
function valueScatter(entries, title, xOf) {
  const dots = entries.flatMap((row) => {
    const { value_over_par: value, entry } = row;
    if (!value || value.thin) return [];
    return [{ x: xOf(row), y: value.value, name: nameOf(entry), tone: toneOf(row), href: linkTo(keyOf(entry)) }];
  });
  return dots.length === 0 ? "" : block(title, scatter(title, dots, roundShare, points));
}

/** @param {EntryStats[]} entries */
function valueScatters(entries) {
  return make("div", "columns",
    valueScatter(entries, localize("Value over par, by usage", "사용률과 기준 대비 가치"), (row) => row.usage),
    valueScatter(entries, localize("Value over par, by win rate", "승률과 기준 대비 가치"),
      (row) => valueOf(row.win_rate) || 0));
}

/** @param {import("./types.js").MetaReport} report */
export function entriesSection({ entries }) {
  const draw = (/** @type {EntryStats[]} */ rows) => make("div", "", table("entries", sortedByValue(rows), [
    entryColumn((row) => row.entry),
    badgeColumn(localize("Verdict", "판정"), (row) => row.verdict),
    ...valueColumns(entries),
    numberColumn(TITLES.replacement, (row) => valueOf(row.value_over_replacement), points),
    numberColumn(TITLES.removal, (row) => valueOf(row.removal_value), points),
    numberColumn(localize("Battle time", "전투 시간"), (row) => row.mean_duration_ms, seconds),
  ]), valueScatters(rows));
  return section("entries", localize("Entries", "항목"),
    note("Value over par is the score, in points, that an entry's holders would lose if it were replaced by one " +
      "exactly at par. Par is the typical strength of its grade, rarity or tier, which outliers do not move. " +
      "An entry is flagged if it is beyond 2 points (shaded), at a false-discovery rate of 5%, and is useless if " +
      "removing it changes at most 0.1% of outcomes. Open a name for the entry's own view.",
    "기준 대비 가치는 항목을 정확히 기준 수준인 항목으로 바꿨을 때 보유 덱이 잃는 승률(%p)입니다. 기준은 같은 등급, 희귀도, " +
      "티어의 전형적인 강함이며, 튀는 항목이 있어도 움직이지 않습니다. 오발견률 5%에서 2%p(음영)를 넘는 것이 확인되면 판정을 " +
      "내리고, 빼도 승패가 0.1% 이하로만 바뀌면 무의미하다고 봅니다. 이름을 누르면 항목의 상세 화면이 열립니다."),
    entriesDropdown("entries", entries, draw),
    note("Value over replacement compares an entry with the mean of its peers, so one outlier shifts it for all of " +
      "them. Removal value is the loss when one copy is taken out. Win rates flatter whatever rich decks carry.",
    "동급 대비 가치는 동급 항목의 평균과 비교하므로, 튀는 항목 하나가 나머지의 값을 함께 움직입니다. 제거 가치는 하나를 " +
      "뺐을 때의 손실입니다. 단순 승률은 강한 덱이 든 항목을 과대평가합니다."));
}
