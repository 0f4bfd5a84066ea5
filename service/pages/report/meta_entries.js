// The meta report's sections on single entries: their values, and what has changed since an earlier report.

import { make } from "../dom.js";
import { scatter } from "./charts.js";
import {
  badge, block, dropdown, entryColumn, estimateColumn, note, numberColumn, section, whiskerColumn,
} from "./components.js";
import { table } from "./table.js";
import { formatInteger, localize, nameOf, points, seconds, share, stampText, term } from "./text.js";

/** @typedef {import("./types.js").EntryStats} EntryStats */

/** @param {EntryStats} row */
const replacementValue = (row) => row.value_over_replacement;

/** @param {EntryStats} row */
const isFlagged = (row) => row.verdict.startsWith("too_");

/**
 * Returns the entries with the strongest first. Entries with too little data come last.
 * @param {EntryStats[]} entries
 */
export function sortedByValue(entries) {
  const rank = (/** @type {EntryStats} */ row) => {
    const value = replacementValue(row);
    return value && !value.thin ? value.value : -2;
  };
  return [...entries].sort((a, b) => rank(b) - rank(a));
}

/**
 * @param {EntryStats[]} entries
 * @returns {import("./table.js").Column<EntryStats>[]}
 */
export function valueColumns(entries) {
  return [
    estimateColumn(localize("Value over replacement", "동급 대비 가치"), replacementValue, points),
    whiskerColumn(entries, replacementValue, isFlagged),
    numberColumn(localize("Usage", "사용률"), (row) => row.usage, share),
    numberColumn(localize("Decks", "덱 수"), (row) => row.holders, formatInteger),
    numberColumn(localize("Win rate", "승률"), (row) => row.win_rate && row.win_rate.value, share),
  ];
}

/**
 * @param {EntryStats[]} entries
 * @param {string} title
 * @param {(row: EntryStats) => number} xOf
 */
function valueScatter(entries, title, xOf) {
  const dots = entries.flatMap((row) => {
    const value = replacementValue(row);
    if (!value || value.thin) return [];
    const side = value.value > 0 ? "up" : "down";
    return [{ x: xOf(row), y: value.value, name: nameOf(row.entry), tone: isFlagged(row) ? side : "" }];
  });
  return dots.length === 0 ? "" : block(title, scatter(title, dots, (x) => `${Math.round(100 * x)}%`, points));
}

/** @param {EntryStats[]} entries */
function valueScatters(entries) {
  return make("div", "columns",
    valueScatter(entries, localize("Value over replacement, by usage", "사용률과 동급 대비 가치"), (row) => row.usage),
    valueScatter(entries, localize("Value over replacement, by win rate", "승률과 동급 대비 가치"),
      (row) => (row.win_rate ? row.win_rate.value : 0)));
}

/** @param {import("./types.js").MetaReport} report */
export function entriesSection({ entries }) {
  const kinds = [...new Set(entries.map((row) => row.entry.kind))];
  const subsets = [
    { name: localize("All entries", "전체"), rows: entries },
    { name: localize("Too strong or too weak", "너무 강하거나 약함"), rows: entries.filter(isFlagged) },
    ...kinds.map((kind) => ({ name: term(kind), rows: entries.filter((row) => row.entry.kind === kind) })),
  ];
  const draw = (/** @type {number} */ index) => make("div", "", table(sortedByValue(subsets[index].rows), [
    entryColumn((row) => row.entry),
    { title: localize("Verdict", "판정"), key: (row) => row.verdict, cell: (row) => badge(row.verdict), text: true },
    ...valueColumns(entries),
    estimateColumn(localize("Removal value", "제거 가치"), (row) => row.removal_value, points),
    numberColumn(localize("Battle time", "전투 시간"), (row) => row.mean_duration_ms, seconds),
  ]), valueScatters(subsets[index].rows));
  return section("entries", localize("Entries", "항목"),
    note("Value over replacement is the score that a deck loses when one copy is swapped for its peers, in points. " +
      "Verdicts rest on it: an entry is flagged if it is beyond 2 points, at a false-discovery rate of 5%. " +
      "Removal value is the loss when the copy is taken out. Win rates flatter whatever rich decks carry.",
    "동급 대비 가치는 하나를 같은 등급의 다른 항목으로 바꿨을 때 덱이 잃는 승률(%p)입니다. 오발견률 5%에서 2%p를 넘는 것이 " +
      "확인되면 판정을 내립니다. 제거 가치는 하나를 뺐을 때의 손실입니다. 단순 승률은 강한 덱이 든 항목을 과대평가합니다."),
    dropdown(localize("Entries", "항목"), subsets.map(({ name }) => name), draw));
}

/**
 * @param {import("./types.js").Movement} movement
 * @param {import("./types.js").MetaReport} report
 */
export function movementSection(movement, { health, ruling }) {
  const ruler = (/** @type {string} */ id) => (id ? term(id) : localize("nobody", "없음"));
  const medians = `${seconds(movement.previous_median_duration_ms)} → ${seconds(health.median_duration_ms)}`;
  const rulers = `${ruler(movement.previous_ruler)} → ${ruler(ruling.rules ? ruling.archetype : "")}`;
  return section("movement", localize("What moved", "변화"),
    note(`Median battle: ${medians}. Ruling: ${rulers}. The earlier report: ${stampText(movement.previous)}.`,
      `전투 시간 중앙값: ${medians}. 지배 유형: ${rulers}. 이전 보고서: ${stampText(movement.previous)}.`),
    table(movement.entries, [
      entryColumn((row) => row.entry),
      { title: localize("Verdict", "판정"), key: (row) => `${term(row.previous_verdict)} → ${term(row.verdict)}` },
      estimateColumn(localize("Change in value", "가치 변화"), (row) => row.change, points),
      whiskerColumn(movement.entries, (row) => row.change, (row) => row.moved),
      numberColumn(localize("Change in usage", "사용률 변화"), (row) => row.usage_change, points),
    ]),
    block(localize("Archetypes", "유형"), table(movement.archetypes, [
      { title: localize("Archetype", "유형"), key: (row) => term(row.id) },
      numberColumn(localize("Change in share", "비중 변화"), (row) => row.share_change, points),
      estimateColumn(localize("Change in score", "승률 변화"), (row) => row.score_change, points),
    ])));
}
