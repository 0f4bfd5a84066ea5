// Shows the verdict of `lanesim balance`, and each goal before and after the patch.

import { make } from "../dom.js";
import { commaList, figureFormat, goalLabel, subjectLabel } from "./balance_words.js";
import { valueOf } from "./columns.js";
import { badge, intervalText, note, section, statement, tile, tiles } from "./components.js";
import { table } from "./table.js";
import { formatInteger, localize, points, term } from "./text.js";

/** @typedef {import("./balance_types.js").BalanceReport} BalanceReport */
/** @typedef {import("./balance_types.js").GoalResult} GoalResult */

/** @type {Record<string, [string, string]>} */
const VERDICT_SENTENCES = {
  met: ["The patched game meets every goal.", "패치한 게임이 모든 목표를 충족합니다."],
  unclear: ["No goal is surely missed, but the sample cannot confirm them all. A larger one may.",
    "확실히 놓친 목표는 없지만, 이 표본으로는 모든 목표를 확인할 수 없습니다. 표본을 늘리면 가려질 수 있습니다."],
  not_met: ["The best patch that was found misses a goal. More rounds or more edits may get there.",
    "찾은 최선의 패치가 놓친 목표가 있습니다. 라운드나 변경 수를 늘리면 도달할 수도 있습니다."],
  impossible: ["The solver found no way to meet all the goals together. This patch came nearest.",
    "모든 목표를 함께 충족할 방법을 찾지 못했습니다. 이 패치가 가장 가깝습니다."],
};

/** @type {Record<string, string>} */
const OBSTACLE_SENTENCES = {
  range: localize("No game can have such a figure.", "어떤 게임에서도 나올 수 없는 수치입니다."),
  contradiction: localize("Another goal asks the opposite of the same figure.", "같은 수치에 정반대를 요구하는 목표가 있습니다."),
  reach: localize("No change within the locks and bounds was found to get there, even at the cost of all other goals.",
    "다른 목표를 모두 포기해도, 잠금과 범위 안에서는 도달하는 변경을 찾지 못했습니다."),
  conflict: localize("The changes that get there break other goals.", "여기에 도달하는 변경은 다른 목표를 깨뜨립니다."),
  edits: localize("It needs more edits than are allowed.", "허용된 수보다 많은 변경이 필요합니다."),
  rounds: localize("The search ended before it got there.", "도달하기 전에 탐색이 끝났습니다."),
};

/**
 * @param {GoalResult} goal
 * @param {GoalResult[]} goals
 */
function goalCell({ text, obstacle }, goals) {
  const line = make("code", "", text);
  if (!obstacle) return line;
  const against = obstacle.against.map((index) => make("li", "",
    localize(`It pulls against ${goalLabel(index)}: `, `상충하는 ${goalLabel(index)}: `),
    make("code", "", goals[index].text)));
  return make("div", "", line,
    make("div", "obstacle", OBSTACLE_SENTENCES[obstacle.kind] || obstacle.kind, make("ul", "lines", ...against)));
}

/**
 * @param {GoalResult} goal
 * @param {"before" | "after"} when
 */
function figureCell(goal, when) {
  const estimate = goal[when];
  if (!estimate) return localize("no data", "자료 없음");
  const format = figureFormat(goal.metric);
  const subject = subjectLabel(when === "before" ? goal.figure_before : goal.figure_after);
  const details = commaList(subject, intervalText(estimate, format));
  const cell = make("div", "goal-figure", make("b", "", format(estimate.value)), " ", make("small", "", ...details));
  if (when === "after" && goal.change) {
    const unit = goal.metric.endsWith("_time") ? "%" : localize(" points", "%p");
    cell.append(make("div", "", localize("Change: ", "변화: ") + points(goal.change.value) + unit));
  }
  if (when === "after" && goal.passed_over > 0) {
    cell.append(make("div", "", make("small", "",
      localize(`${goal.passed_over} too thin to count`, `표본 부족으로 ${goal.passed_over}개 제외`))));
  }
  return cell;
}

/** @param {GoalResult} goal */
const statusOf = ({ status, sure }) => (status === "met" && !sure ? "narrowly_met" : status);

/** @param {GoalResult[]} goals */
function goalsTable(goals) {
  const numberOf = (/** @type {GoalResult} */ goal) => goals.indexOf(goal) + 1;
  /** @type {(when: "before" | "after", title: string) => import("./table.js").Column<GoalResult>} */
  const figureColumn = (when, title) =>
    ({ title, key: (goal) => valueOf(goal[when]), cell: (goal) => figureCell(goal, when), style: "text" });
  return table("goals", goals, [
    { title: "#", key: numberOf, style: "tag" },
    { title: localize("Goal", "목표"), key: (goal) => goal.text, cell: (goal) => goalCell(goal, goals), style: "wide" },
    {
      title: localize("Is", "결과"), key: (goal) => term(statusOf(goal)), cell: (goal) => badge(statusOf(goal)),
      style: "tag",
    },
    figureColumn("before", localize("Before", "변경 전")),
    figureColumn("after", localize("After", "변경 후")),
  ], 100);
}

/** @param {BalanceReport} report */
export function goalsSection({ verdict, goals, edits, edit_count, ladder }) {
  const met = goals.filter(({ status }) => status === "met").length;
  const numbers = new Set(edits.flatMap((edit) => edit.numbers.map(({ key }) => key)));
  return section("verdict", localize("Verdict", "판정"),
    make("div", "verdict-line", make("p", "verdict", badge(verdict)), statement(...VERDICT_SENTENCES[verdict])),
    tiles(tile(localize("Goals met", "충족한 목표"), `${met} / ${goals.length}`),
      tile(localize("Edits", "변경"), formatInteger(edit_count)),
      tile(localize("Numbers changed", "바뀐 수치"), formatInteger(numbers.size)),
      tile(localize("Decks in the verdict", "판정에 쓴 덱"), formatInteger(ladder.decks))),
    note("These figures come from decks and seeds that the search never saw. The small print is the 95% interval. " +
      "A goal is narrowly met if its figure keeps it but part of the interval does not.",
    "탐색에 쓰지 않은 덱과 시드로 측정한 수치이며, 작은 글씨는 95% 구간입니다. " +
      "수치는 목표 안에 있지만 구간의 일부가 벗어나면 가까스로 충족으로 표시합니다."),
    goalsTable(goals));
}
