// Builds the page of an experiment's report.

import { make } from "../dom.js";
import { codeColumn, entryColumn, estimateColumn, numberColumn, termColumn, whiskerColumn } from "./columns.js";
import { badge, block, dropdown, intervalText, note, section, tile, tiles } from "./components.js";
import { deckLine } from "./deck_line.js";
import { ladderTiles, passedOver } from "./inputs.js";
import { table } from "./table.js";
import {
  changeLines, counted, deckName, formatInteger, localize, nameOf, points, seconds, share, stampText, term,
} from "./text.js";

/** @typedef {import("./types.js").ExperimentReport} ExperimentReport */
/** @typedef {import("./types.js").Comparison} Comparison */
/** @typedef {import("./types.js").AskedComparison} Asked */
/** @typedef {import("./types.js").CriterionResult} Criterion */

/**
 * Returns the function that formats a metric's values. The metric's name implies its unit.
 * @param {string} metric
 * @returns {(value: number) => string}
 */
function metricFormat(metric) {
  const isShare = /score|_rate|_share|par/.test(metric);
  if (metric.endsWith("_change")) return isShare ? points : (change) => `${points(change)}%`;
  if (metric === "value_over_par") return points;
  if (metric.endsWith("_time")) return seconds;
  return isShare ? share : (amount) => amount.toFixed(2);
}

/** @param {Criterion} criterion */
function foundText({ found, of, metric }) {
  if (!found) return localize("no data", "자료 없음");
  const format = metricFormat(metric);
  return `${format(found.value)} (${intervalText(found, format)})${of ? `: ${nameOf(of)}` : ""}`;
}

/** @param {{ability: string}} figure */
const abilityCode = ({ ability }) => (ability ? [" ", make("code", "", ability)] : []);

/**
 * Returns what was found for a criterion, and what else its reader must know.
 * @param {Criterion} criterion
 */
function foundCell(criterion) {
  const { already_fails, excused, entries, too_rare } = criterion;
  const [all, rare] = [formatInteger(entries), formatInteger(too_rare)];
  return make("div", "", foundText(criterion), ...abilityCode(criterion),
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
function verdictSection(report) {
  const { verdict, criteria } = report;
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
      table("changes", changeLines(report), [codeColumn(localize("What differs", "바뀐 내용"), (row) => row)], 10)));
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

/** @param {import("./types.js").TriedEntry} tried */
function triedNote({ entry, automatic, decks, replaced }) {
  const [name, others] = [nameOf(entry), replaced.map(nameOf).join(", ")];
  return note(`${name}${automatic ? " is new, so it" : ""} was put into ${counted(decks, "deck")}` +
    (others ? `, in place of: ${others}.` : "."),
  `${automatic ? "새 항목 " : ""}${name}: 덱 ${formatInteger(decks)}개에 넣었습니다.${others ? ` 대체한 항목: ${others}` : ""}`);
}

/** @param {ExperimentReport} report */
function triedSections({ tried, trial_scores }) {
  if (tried.length === 0) return [];
  return [section("tried", localize("Tried entries", "시험한 항목"), ...tried.map(triedNote),
    note("The score of those decks without the entry and with it, against the decks that got none.",
      "항목을 넣기 전과 넣은 뒤의 승률입니다. 상대는 아무 항목도 넣지 않은 덱입니다."),
    comparisonTable("tried", trial_scores))];
}

/** @param {Asked} figure */
function daysText({ first_day: first, last_day: last }) {
  if (first === 0) return localize("all", "전체");
  return first === last ? `${first}` : `${first}${localize("–", "~")}${last || ""}`;
}

/**
 * Works like estimateColumn, but formats each row as its own metric asks.
 * @param {string} title
 * @param {"before" | "after" | "change"} field
 * @returns {import("./table.js").Column<Asked>}
 */
function askedColumn(title, field) {
  const column = (/** @type {string} */ metric) => estimateColumn(title, (/** @type {Asked} */ row) => row[field],
    metricFormat(field === "change" ? `${metric}_change` : metric));
  const cell = (/** @type {Asked} */ row) => {
    const draw = column(row.metric).cell;
    return draw ? draw(row) : "";
  };
  return { ...column(""), cell };
}

/** @param {ExperimentReport} report */
function askedSections({ asked }) {
  if (asked.length === 0) return [];
  const subject = (/** @type {Asked} */ { worst, of = worst }) => (of ? nameOf(of) : "–");
  return [section("asked", localize("For the criteria", "기준에 쓰인 지표"),
    note("These figures were measured because a criterion asks for them.", "기준에 필요해서 추가로 측정한 지표입니다."),
    table("asked", asked, [
      termColumn(localize("Metric", "지표"), (row) => row.metric),
      {
        title: localize("Of", "대상"), key: subject, cell: (row) => make("span", "", subject(row), ...abilityCode(row)),
        style: "text",
      },
      { title: localize("Days", "일차"), key: daysText, style: "tag" },
      askedColumn(localize("Before", "변경 전"), "before"), askedColumn(localize("After", "변경 후"), "after"),
      askedColumn(localize("Change", "변화"), "change"),
    ]))];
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
 * Returns the notes that say how the decks came by their lanes.
 * @param {ExperimentReport} report
 */
function laneNotes({ overall }) {
  const lanes = overall.find(({ metric }) => metric === "multi_lane_share");
  if (!lanes) return [];
  const [before, after] = [formatInteger(lanes.before.count), formatInteger(lanes.after.count)];
  return [note(`Lanes are those that win most for each top deck, of ${before} before and ${after} after.`,
    `상위 덱마다 가장 많이 이기는 배치의 레인 수를 셉니다. 변경 전 ${before}개, 변경 후 ${after}개 덱 기준입니다.`)];
}

/**
 * @param {ExperimentReport} report
 * @returns {import("./types.js").Page}
 */
export function experimentPage(report) {
  const changed = formatInteger(report.changed_battles);
  const played = formatInteger((Number(report.battles) - Number(report.asked_battles)) / 2);
  const runs = formatInteger(report.runs);
  const onRuns = localize(`${runs} whole runs in each arm, on the same seeds`, `같은 시드로 양쪽 각각 런 ${runs}회`);
  const onLadder = localize(`${changed} of ${played} battles changed, on the same opponents and seeds`,
    `같은 상대와 시드로 치른 전투 ${played}회 중 ${changed}회가 달라졌습니다`);
  return {
    title: localize("Experiment", "실험"),
    subtitle: report.runs > 0 ? onRuns : onLadder,
    sections: () => [
      verdictSection(report), ...triedSections(report),
      section("overall", localize("Overall", "전체 지표"), tiles(...report.overall.map(overallTile)),
        ...laneNotes(report)),
      ...askedSections(report), scoresSection(report), ...ladderSections(report),
    ],
    footer: `${stampText(report.before)} → ${stampText(report.after)}`,
  };
}
