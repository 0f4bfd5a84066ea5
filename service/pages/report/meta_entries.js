// The meta report on single entries: their values, and what moved.

import { make } from "../dom.js";
import { scatter } from "./charts.js";
import { badge, block, chooser, entryColumn, estimateColumn, note, numberColumn, section } from "./parts.js";
import { whiskerColumn } from "./parts.js";
import { table } from "./table.js";
import { grouped, nameOf, points, say, seconds, share, stampWords, term } from "./words.js";

/** @typedef {import("./types.js").EntryStats} EntryStats */

/** @param {EntryStats} row */
const replacementOf = (row) => row.value_over_replacement;

/** @param {EntryStats} row */
const isFlagged = (row) => row.verdict.startsWith("too_");

/**
 * The strongest first, and those that cannot be judged last.
 * @param {EntryStats[]} entries
 */
export function byValue(entries) {
  const rank = (/** @type {EntryStats} */ row) => {
    const value = replacementOf(row);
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
    estimateColumn(say("Value over replacement", "동급 대비 가치"), replacementOf, points),
    whiskerColumn(entries, replacementOf, isFlagged),
    numberColumn(say("Usage", "사용률"), (row) => row.usage, share),
    numberColumn(say("Decks", "덱 수"), (row) => row.holders, grouped),
    numberColumn(say("Win rate", "승률"), (row) => row.win_rate && row.win_rate.value, share),
  ];
}

/**
 * @param {EntryStats[]} entries
 * @param {string} title
 * @param {(row: EntryStats) => number} across
 */
function valueScatter(entries, title, across) {
  const dots = entries.flatMap((row) => {
    const value = replacementOf(row);
    if (!value || value.thin) return [];
    const side = value.value > 0 ? "up" : "down";
    return [{ x: across(row), y: value.value, name: nameOf(row.entry), tone: isFlagged(row) ? side : "" }];
  });
  return dots.length === 0 ? "" : block(title, scatter(title, dots, (x) => `${Math.round(100 * x)}%`, points));
}

/** @param {EntryStats[]} entries */
function valueScatters(entries) {
  return make("div", "columns",
    valueScatter(entries, say("Value over replacement, by usage", "사용률과 동급 대비 가치"), (row) => row.usage),
    valueScatter(entries, say("Value over replacement, by win rate", "승률과 동급 대비 가치"),
      (row) => (row.win_rate ? row.win_rate.value : 0)));
}

/** @param {import("./types.js").MetaReport} report */
export function entriesSection({ entries }) {
  const kinds = [...new Set(entries.map((row) => row.entry.kind))];
  const subsets = [
    { name: say("All entries", "전체"), rows: entries },
    { name: say("Too strong or too weak", "너무 강하거나 약함"), rows: entries.filter(isFlagged) },
    ...kinds.map((kind) => ({ name: term(kind), rows: entries.filter((row) => row.entry.kind === kind) })),
  ];
  const draw = (/** @type {number} */ index) => make("div", "", table(byValue(subsets[index].rows), [
    entryColumn((row) => row.entry),
    { title: say("Verdict", "판정"), key: (row) => row.verdict, cell: (row) => badge(row.verdict), text: true },
    ...valueColumns(entries),
    estimateColumn(say("Removal value", "제거 가치"), (row) => row.removal_value, points),
    numberColumn(say("Battle time", "전투 시간"), (row) => row.mean_duration_ms, seconds),
  ]), valueScatters(subsets[index].rows));
  return section("entries", say("Entries", "항목"),
    note("Value over replacement is the score that a deck loses when one copy is swapped for its peers, in points. " +
      "Verdicts rest on it: an entry is flagged if it is beyond 2 points, at a false-discovery rate of 5%. " +
      "Removal value is the loss when the copy is taken out. Win rates flatter whatever rich decks carry.",
    "동급 대비 가치는 하나를 같은 등급의 다른 항목으로 바꿨을 때 덱이 잃는 승률(%p)입니다. 오발견률 5%에서 2%p를 넘는 것이 " +
      "확인되면 판정을 내립니다. 제거 가치는 하나를 뺐을 때의 손실입니다. 단순 승률은 강한 덱이 든 항목을 과대평가합니다."),
    chooser(say("Entries", "항목"), subsets.map(({ name }) => name), draw));
}

/**
 * @param {import("./types.js").Movement} movement
 * @param {import("./types.js").MetaReport} report
 */
export function movementSection(movement, { health, ruling }) {
  const ruler = (/** @type {string} */ id) => (id ? term(id) : say("nobody", "없음"));
  const medians = `${seconds(movement.previous_median_duration_ms)} → ${seconds(health.median_duration_ms)}`;
  const rulers = `${ruler(movement.previous_ruler)} → ${ruler(ruling.rules ? ruling.archetype : "")}`;
  return section("movement", say("What moved", "변화"),
    note(`Median battle: ${medians}. Ruling: ${rulers}. The earlier report: ${stampWords(movement.previous)}.`,
      `전투 시간 중앙값: ${medians}. 지배 유형: ${rulers}. 이전 보고서: ${stampWords(movement.previous)}.`),
    table(movement.entries, [
      entryColumn((row) => row.entry),
      { title: say("Verdict", "판정"), key: (row) => `${term(row.previous_verdict)} → ${term(row.verdict)}` },
      estimateColumn(say("Change in value", "가치 변화"), (row) => row.change, points),
      whiskerColumn(movement.entries, (row) => row.change, (row) => row.moved),
      numberColumn(say("Change in usage", "사용률 변화"), (row) => row.usage_change, points),
    ]),
    block(say("Archetypes", "유형"), table(movement.archetypes, [
      { title: say("Archetype", "유형"), key: (row) => term(row.id) },
      numberColumn(say("Change in share", "비중 변화"), (row) => row.share_change, points),
      estimateColumn(say("Change in score", "승률 변화"), (row) => row.score_change, points),
    ])));
}
