// Builds the page of an experiment's report.

import { make } from "../dom.js";
import {
  badge, block, dropdown, entryColumn, estimateColumn, intervalText, note, numberColumn, section, skippedLines, tile,
  whiskerColumn,
} from "./components.js";
import { table } from "./table.js";
import { formatInteger, localize, nameOf, points, seconds, share, stampText, term } from "./text.js";

/** @typedef {import("./types.js").ExperimentReport} ExperimentReport */
/** @typedef {import("./types.js").Comparison} Comparison */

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

/** @param {ExperimentReport} report */
function verdictSection({ verdict, criteria, changes }) {
  const found = (/** @type {ExperimentReport["criteria"][0]} */ { found: estimate, of, metric }) => {
    if (!estimate) return localize("no data", "자료 없음");
    const format = metricFormat(metric);
    return `${format(estimate.value)} (${intervalText(estimate, format)})${of ? `: ${nameOf(of)}` : ""}`;
  };
  return section("verdict", localize("Verdict", "판정"), make("p", "verdict", badge(verdict)),
    note("A criterion is met, or not, only if the whole 95% interval lies on one side of its number.",
      "95% 구간 전체가 기준값의 한쪽에 있을 때만 충족 또는 미충족으로 판정합니다."),
    table(criteria, [
      { title: localize("Criterion", "기준"), key: (row) => row.text },
      { title: localize("Is", "결과"), key: (row) => row.status, cell: (row) => badge(row.status), text: true },
      { title: localize("Found", "측정값"), key: found },
    ], 100),
    block(localize("The change", "변경 사항"),
      table(changes, [{ title: "", key: (row) => row, cell: (row) => make("code", "", row), text: true }], 10)));
}

/** @param {Comparison[]} rows */
function comparisonTable(rows) {
  return table(rows, [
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
  const views = [moved.filter((row) => row.change.value > 0), moved.filter((row) => row.change.value < 0).reverse()];
  const choices = [localize("Beyond the noise", "확인된 변화"), localize("All", "전체")];
  return section("scores", localize("Who gains and who loses", "이득과 손해"),
    note("The score of each entry's holders, or of each bot. Changes count at a false-discovery rate of 5%.",
      "각 항목을 든 덱 또는 각 봇의 승률입니다. 오발견률 5%에서 확인된 변화만 이득과 손해로 봅니다."),
    dropdown(localize("View", "보기"), choices, (index) => (index === 1
      ? comparisonTable(scores)
      : make("div", "", block(localize("Gains", "이득"), comparisonTable(views[0])),
        block(localize("Loses", "손해"), comparisonTable(views[1]))))));
}

/** @param {ExperimentReport} report */
function ladderSections({ ladder, top_deck_shares, decks }) {
  if (!ladder) return [];
  return [
    section("best-decks", localize("In the best decks", "상위 덱 점유율"),
      note("Each entry's share of the top tenth of the decks.", "상위 10% 덱 중 각 항목을 든 덱의 비율입니다."),
      comparisonTable(top_deck_shares)),
    section("decks", localize("The decks that moved most", "가장 많이 변한 덱"), table(decks, [
      {
        title: localize("Deck", "덱"), key: (row) => row.name, text: true,
        cell: (row) => make("details", "", make("summary", "", make("bdi", "", row.name)), make("code", "", row.line)),
      },
      numberColumn(localize("Before", "변경 전"), (row) => row.before, share),
      numberColumn(localize("After", "변경 후"), (row) => row.after, share),
      numberColumn(localize("Change", "변화"), (row) => row.after - row.before, points),
    ], 20), skippedLines(ladder)),
  ];
}

/**
 * @param {ExperimentReport} report
 * @returns {import("./types.js").Page}
 */
export function experimentPage(report) {
  const tiles = report.overall.map(({ metric, before, after, change }) => {
    const [format, changeFormat] = [metricFormat(metric), metricFormat(`${metric}_change`)];
    return tile(term(metric), `${format(before.value)} → ${format(after.value)}`,
      `${changeFormat(change.value)} (${intervalText(change, changeFormat)})`);
  });
  const [changed, played] = [formatInteger(report.changed_battles), formatInteger(Number(report.battles) / 2)];
  const runs = formatInteger(report.runs);
  const onRuns = localize(`${runs} whole runs in each arm, on the same seeds`, `같은 시드로 양쪽 각각 런 ${runs}회`);
  const onLadder = localize(`${changed} of ${played} battles changed, on the same opponents and seeds`,
    `같은 상대와 시드로 치른 전투 ${played}회 중 ${changed}회가 달라졌습니다`);
  return {
    title: localize("Experiment", "실험"),
    subtitle: report.runs > 0 ? onRuns : onLadder,
    sections: [
      verdictSection(report), section("overall", localize("Overall", "전체 지표"), make("div", "tiles", ...tiles)),
      scoresSection(report), ...ladderSections(report),
    ],
    footer: `${stampText(report.before)} → ${stampText(report.after)}`,
  };
}
