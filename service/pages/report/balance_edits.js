// Shows the edits of a patch that `lanesim balance` found, and what each is for.

import { make } from "../dom.js";
import { commaList, daysText, figureFormat, goalLabel, metricTitle, subjectLabel } from "./balance_words.js";
import { codeList, folded, note, section } from "./components.js";
import { entryLabel } from "./entry_links.js";
import { table } from "./table.js";
import { counted, formatInteger, localize } from "./text.js";

/** @typedef {import("./balance_types.js").BalanceEdit} BalanceEdit */
/** @typedef {import("./balance_types.js").NumberChange} NumberChange */

/** @param {BalanceEdit} edit */
const factorOf = ({ settings }) => settings[0].split("*=")[1];

/** @param {NumberChange} number */
const beforeAndAfter = ({ before, after }) => `${formatInteger(before)} → ${formatInteger(after)}`;

/** @param {BalanceEdit} edit */
function editCell(edit) {
  const { entry, settings, numbers } = edit;
  if (!factorOf(edit)) {
    return make("div", "edit", entry ? entryLabel(entry) : localize("The rules of runs", "런 규칙"), codeList(settings));
  }
  const size = localize(counted(numbers.length, "number"), `수치 ${formatInteger(numbers.length)}개`);
  return make("div", "edit", localize("Across the game", "게임 전반"), codeList(settings.slice(0, 1)),
    folded(size, codeList(numbers.map((number) => `${number.key}: ${beforeAndAfter(number)}`))),
    settings.length > 1
      ? folded(localize("Held to locks and bounds", "잠금과 범위에 따른 예외"), codeList(settings.slice(1))) : "");
}

/** @param {BalanceEdit} edit */
function changeCell(edit) {
  const lines = factorOf(edit) ? [`× ${factorOf(edit)}`] : edit.numbers.map(beforeAndAfter);
  return make("div", "", ...lines.map((line) => make("div", "", line)));
}

/** @param {import("./balance_types.js").EditPurpose} purpose */
function purposeItem({ goal, figure, with_edit, without_edit }) {
  const format = figureFormat(figure.metric);
  const name = commaList(metricTitle(figure.metric), subjectLabel(figure), daysText(figure));
  return make("li", "", make("span", "", ...name, " ", make("small", "", goalLabel(goal))), " ",
    make("span", "shift-text", `${format(without_edit)} → `, make("b", "", format(with_edit))));
}

/** @param {BalanceEdit} edit */
const mainGoalOf = ({ purposes }) => purposes.map(({ goal }) => goal)[0];

/** @param {BalanceEdit} edit */
function purposesCell({ purposes }) {
  if (purposes.length > 0) return make("ul", "purposes", ...purposes.map(purposeItem));
  return note("Undoing it alone was not found to put a goal at risk.", "이 변경만 되돌려서 위태로워지는 목표는 찾지 못했습니다.");
}

/** @param {import("./balance_types.js").BalanceReport} report */
export function editsSection({ edits }) {
  const title = localize("The edits", "변경 사항");
  if (edits.length === 0) return section("edits", title, note("The patch changes nothing.", "바뀌는 내용이 없습니다."));
  return section("edits", title,
    note("The edits apply in this order. Each figure is given without the edit and with it, when all the other " +
      "edits are made. Those are the search's own estimates, and are rougher than the verdict.",
    "변경은 이 순서로 적용됩니다. 목적의 두 값은 나머지 변경을 모두 적용했을 때, 이 변경이 없을 때와 있을 때의 수치입니다. " +
      "탐색 중의 추정값이므로 판정보다 오차가 큽니다."),
    table("edits", edits, [
      { title: localize("Edit", "변경"), key: (edit) => edit.settings[0], cell: editCell, style: "wide" },
      { title: localize("Change", "수치"), key: (edit) => edit.numbers.length, cell: changeCell, style: "tag" },
      { title: localize("What it is for", "목적"), key: mainGoalOf, cell: purposesCell, style: "wide" },
    ], 100));
}
