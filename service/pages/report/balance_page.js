// Builds the page of a patch that `lanesim balance` found.

import { make } from "../dom.js";
import { editsSection } from "./balance_edits.js";
import { figureSections } from "./balance_figures.js";
import { goalsSection } from "./balance_goals.js";
import { lineChart } from "./charts.js";
import { numberColumn } from "./columns.js";
import { note, section } from "./components.js";
import { table } from "./table.js";
import { counted, formatInteger, localize, stampText } from "./text.js";

/** @typedef {import("./balance_types.js").BalanceReport} BalanceReport */

/**
 * @param {import("./balance_types.js").BalanceRound} round
 * @param {boolean} isBest
 */
function roundNote({ focus }, isBest) {
  if (isBest) return localize("the best", "최선");
  return focus === undefined ? "" : localize(`goal ${focus + 1} first`, `목표 ${focus + 1} 우선`);
}

/** @param {BalanceReport} report */
function roundsSection({ rounds, best_round: best }) {
  const rows = rounds.map((round, index) => ({ ...round, number: index + 1 }));
  const [title, edits, missed] =
    [localize("The search", "탐색 과정"), localize("Edits", "변경"), localize("Goals missed", "놓친 목표")];
  const chart = lineChart(title, [
    { name: edits, dots: rows.map((row) => [row.number, row.edit_count]) },
    { name: missed, dots: rows.map((row) => [row.number, row.missed_goals.length]) },
  ], formatInteger, formatInteger, 1);
  return section("rounds", title,
    note("Each round measures one patch, starting with none. The shortfall is how far it was from all the goals " +
      "together. The verdict is on the best round's patch. If the search stalls, it puts one missed goal first.",
    "라운드마다 패치 하나를 측정하며, 첫 라운드는 패치가 없는 게임입니다. 부족분은 모든 목표까지 남은 거리의 합입니다. " +
      "판정은 가장 좋았던 라운드의 패치에 대한 것입니다. 탐색이 막히면 놓친 목표 하나를 우선해서 시도합니다."),
    make("div", "columns", chart, table("rounds", rows, [
      numberColumn(localize("Round", "라운드"), (row) => row.number, formatInteger),
      numberColumn(edits, (row) => row.edit_count, formatInteger),
      numberColumn(localize("Shortfall", "부족분"), (row) => row.shortfall, (value) => value.toFixed(1)),
      {
        title: missed, key: (row) => row.missed_goals.length, style: "text",
        cell: (row) => row.missed_goals.map((goal) => goal + 1).join(", ") || "–",
      },
      { title: localize("Note", "비고"), key: (row) => roundNote(row, row.number === best + 1), style: "text" },
    ], 20)));
}

/**
 * @param {BalanceReport} report
 * @returns {import("./types.js").Page}
 */
export function balancePage(report) {
  const { rounds, battles, runs } = report;
  const effort = [
    localize(counted(rounds.length, "round"), `라운드 ${rounds.length}회`),
    localize(counted(battles, "battle"), `전투 ${formatInteger(battles)}회`),
    Number(runs) > 0 ? localize(counted(runs, "whole run"), `런 ${formatInteger(runs)}회`) : "",
  ];
  return {
    title: localize("Balance patch", "밸런스 패치"),
    subtitle: effort.filter(Boolean).join(" · "),
    sections: () => [goalsSection(report), editsSection(report), ...figureSections(report), roundsSection(report)],
    footer: `${stampText(report.before)} → ${stampText(report.after)}`,
  };
}
