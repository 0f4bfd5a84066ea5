// Builds the page of an experiment's report.

import { make } from "../dom.js";
import { codeColumn, entryColumn, estimateColumn, numberColumn, whiskerColumn } from "./columns.js";
import { badge, block, dropdown, intervalText, note, section, tile, tiles } from "./components.js";
import { deckLine } from "./deck_line.js";
import { ladderTiles, passedOver } from "./inputs.js";
import { table } from "./table.js";
import {
  counted, deckName, formatInteger, localize, nameOf, points, seconds, share, stampText, term,
} from "./text.js";

/** @typedef {import("./types.js").ExperimentReport} ExperimentReport */
/** @typedef {import("./types.js").Comparison} Comparison */
/** @typedef {import("./types.js").CriterionResult} Criterion */

/**
 * Returns the function that formats a metric's values. The metric's name implies its unit.
 * @param {string} metric
 * @returns {(value: number) => string}
 */
function metricFormat(metric) {
  const isShare = /score|_rate|_share/.test(metric);
  if (metric.endsWith("_change")) return isShare ? points : (change) => `${points(change)}%`;
  if (metric.endsWith("_time")) return seconds;
  return isShare ? share : (amount) => amount.toFixed(2);
}

/** @param {Criterion} criterion */
function foundText({ found, of, metric }) {
  if (!found) return localize("no data", "자료 없음");
  const format = metricFormat(metric);
  return `${format(found.value)} (${intervalText(found, format)})${of ? `: ${nameOf(of)}` : ""}`;
}

/**
 * Returns what was found for a criterion, and what else its reader must know.
 * @param {Criterion} criterion
 */
function foundCell(criterion) {
  const { already_fails, excused, entries, too_rare } = criterion;
  const [all, rare] = [formatInteger(entries), formatInteger(too_rare)];
  return make("div", "", foundText(criterion),
    already_fails ? note("Today's game already fails this criterion.", "현재 게임도 이미 이 기준을 통과하지 못합니다.") : "",
    excused ? note("The change does not make it worse, so it is left out of the verdict.",
      "이번 변경으로 더 나빠진다는 근거가 없으므로 판정에서 제외합니다.") : "",
    entries > 1 ? note(`It covers ${all} entries, and the test allows for their number.`,
      `항목 ${all}개를 대상으로 하며, 그 수를 감안해 검정합니다.`) : "",
    too_rare > 0 ? note(`${counted(too_rare, "entry is", "entries are")} too rare to check, ` +
      "and gave no sign of meeting it.",
    `${rare}개는 너무 드물어서 확인할 수 없으며, 기준에 해당한다는 징후도 없습니다.`) : "");
}

/** @param {ExperimentReport} report */
function verdictSection({ verdict, criteria, changes }) {
  const status = (/** @type {Criterion} */ row) =>
    make("span", "", badge(row.status), ...(row.excused ? [" ", badge("excused")] : []));
  return section("verdict", localize("Verdict", "판정"), make("p", "verdict", badge(verdict)),
    note("A criterion is met, or not, only if the whole 95% interval lies on one side of its number.",
      "95% 구간 전체가 기준값의 한쪽에 있을 때만 충족 또는 미충족으로 판정합니다."),
    table("criteria", criteria, [
      codeColumn(localize("Criterion", "기준"), (row) => row.text),
      { title: localize("Is", "결과"), key: (row) => term(row.status), cell: status, style: "tag" },
      { title: localize("Found", "측정값"), key: foundText, cell: foundCell, style: "wide" },
    ], 100),
    block(localize("The change", "변경 사항"),
      table("changes", changes, [codeColumn(localize("What differs", "바뀐 내용"), (row) => row)], 10)));
}

/**
 * @param {string} name The table's name in the address.
 * @param {Comparison[]} rows
 */
function comparisonTable(name, rows) {
  return table(name, rows, [
    entryColumn((row) => row.of || { kind: "", id: row.metric, name: "", name_ko: "" }),
    numberColumn(localize("Before", "변경 전"), (row) => row.before.value, share),
    numberColumn(localize("After", "변경 후"), (row) => row.after.value, share),
    estimateColumn(localize("Change", "변화"), (row) => row.change, points),
    whiskerColumn(rows, (row) => row.change, (row) => row.significant),
  ]);
}

/** @param {ExperimentReport} report */
function scoresSection({ scores }) {
  const moved = scores.filter((row) => row.significant);
  const gains = moved.filter((row) => row.change.value > 0);
  const losses = moved.filter((row) => row.change.value < 0).reverse();
  const choices = [
    { id: "moved", title: localize("Beyond the noise", "확인된 변화") }, { id: "all", title: localize("All", "전체") },
  ];
  return section("scores", localize("Who gains and who loses", "이득과 손해"),
    note("The score of each entry's holders, or of each bot. Changes count at a false-discovery rate of 5%.",
      "각 항목을 든 덱 또는 각 봇의 승률입니다. 오발견률 5%에서 확인된 변화만 이득과 손해로 봅니다."),
    dropdown("scores", localize("Show", "보기"), choices, ({ id }) => (id === "all"
      ? comparisonTable("scores", scores)
      : make("div", "", block(localize("Gains", "이득"), comparisonTable("gains", gains)),
        block(localize("Loses", "손해"), comparisonTable("losses", losses))))));
}

/** @param {ExperimentReport} report */
function ladderSections({ ladder, top_deck_shares, decks }) {
  if (!ladder) return [];
  return [
    section("best-decks", localize("In the best decks", "상위 덱 점유율"),
      note("Each entry's share of the top tenth of the decks.", "상위 10% 덱 중 각 항목을 든 덱의 비율입니다."),
      comparisonTable("best-decks", top_deck_shares)),
    section("decks", localize("The decks that moved most", "가장 많이 변한 덱"), table("decks", decks, [
      {
        title: localize("Deck", "덱"), key: (row) => row.name, cell: (row) => deckLine(deckName(row.name), row.line),
        style: "text",
      },
      numberColumn(localize("Before", "변경 전"), (row) => row.before, share),
      numberColumn(localize("After", "변경 후"), (row) => row.after, share),
      numberColumn(localize("Change", "변화"), (row) => row.after - row.before, points),
    ], 20)),
    section("inputs", localize("Inputs", "입력"), ladderTiles(ladder), passedOver(ladder)),
  ];
}

/** @param {Comparison} comparison */
function overallTile({ metric, before, after, change }) {
  const [format, changeFormat] = [metricFormat(metric), metricFormat(`${metric}_change`)];
  return tile(term(metric), `${format(before.value)} → ${format(after.value)}`,
    `${changeFormat(change.value)} (${intervalText(change, changeFormat)})`);
}

/**
 * @param {ExperimentReport} report
 * @returns {import("./types.js").Page}
 */
export function experimentPage(report) {
  const [changed, played] = [formatInteger(report.changed_battles), formatInteger(Number(report.battles) / 2)];
  const runs = formatInteger(report.runs);
  const onRuns = localize(`${runs} whole runs in each arm, on the same seeds`, `같은 시드로 양쪽 각각 런 ${runs}회`);
  const onLadder = localize(`${changed} of ${played} battles changed, on the same opponents and seeds`,
    `같은 상대와 시드로 치른 전투 ${played}회 중 ${changed}회가 달라졌습니다`);
  return {
    title: localize("Experiment", "실험"),
    subtitle: report.runs > 0 ? onRuns : onLadder,
    sections: () => [
      verdictSection(report),
      section("overall", localize("Overall", "전체 지표"), tiles(...report.overall.map(overallTile))),
      scoresSection(report), ...ladderSections(report),
    ],
    footer: `${stampText(report.before)} → ${stampText(report.after)}`,
  };
}
