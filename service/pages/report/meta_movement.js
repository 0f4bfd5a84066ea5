// What has changed since an earlier report: in the catalog, and in the entries' values.

import { make } from "../dom.js";
import { entryColumn, estimateColumn, numberColumn, termColumn, whiskerColumn } from "./columns.js";
import { badge, block, codeList, folded, note, section, statement } from "./components.js";
import { entryList } from "./entry_links.js";
import { table } from "./table.js";
import { changeLines, counted, formatInteger, localize, points, seconds, stampText, term } from "./text.js";

/** @typedef {import("./types.js").EntryMove} EntryMove */

const OPEN_CHANGES = 6;
const MAX_NAMED_ENTRIES = 20;

/**
 * Lists what a patch changed. A long list is folded after its first lines.
 * @param {import("./types.js").Patch} patch
 * @param {string} [id] The changes to the entry with this id come first.
 */
export function patchDetails(patch, id) {
  const { unlisted, entries } = patch;
  const lines = changeLines(patch);
  const isOwn = (/** @type {string} */ line) => Number(line.split(/[.: ]/)[1] === id);
  const changes = id ? [...lines].sort((a, b) => isOwn(b) - isOwn(a)) : lines;
  if (changes.length === 0) {
    return note("The game changed, but the earlier report does not hold its catalog, so the changes are not known.",
      "게임이 바뀌었지만, 이전 보고서에 카탈로그가 없어서 바뀐 내용은 알 수 없습니다.");
  }
  const links = entryList(entries.slice(0, MAX_NAMED_ENTRIES));
  const rest = changes.length - OPEN_CHANGES + unlisted;
  const notListed = note(`${formatInteger(unlisted)} of them are not listed.`,
    `그중 ${formatInteger(unlisted)}개는 표시하지 않습니다.`);
  return make("div", "patch",
    links.length > 0 ? make("p", "", ...links, entries.length > MAX_NAMED_ENTRIES ? ", …" : "") : "",
    codeList(changes.slice(0, OPEN_CHANGES)),
    rest <= 0 ? "" : folded(localize(counted(rest, "more change"), `그 밖의 변경 ${formatInteger(rest)}개`),
      codeList(changes.slice(OPEN_CHANGES)), unlisted > 0 ? notListed : ""));
}

/** @param {EntryMove} row */
function verdictChange({ previous_verdict: before, verdict }) {
  return make("span", "", ...(before && before !== verdict ? [badge(before), " → "] : []), badge(verdict));
}

/** @param {EntryMove[]} moved */
function movedTable(moved) {
  // A report of lanesim 0.1 has no par, so only the value over replacement can be compared with it.
  const hasPar = moved.some((row) => row.par_change);
  /** @type {import("./table.js").Column<EntryMove>[]} */
  const changes = [
    estimateColumn(localize("Change over par", "기준 대비 가치 변화"), (row) => row.par_change, points),
    estimateColumn(localize("Change over replacement", "동급 대비 가치 변화"), (row) => row.change, points),
  ].slice(hasPar ? 0 : 1);
  return table("moved", moved, [
    entryColumn((row) => row.entry),
    { title: localize("Verdict", "판정"), key: (row) => term(row.verdict), cell: verdictChange, style: "wide" },
    changes[0], whiskerColumn(moved, (row) => row.par_change || row.change, () => true), ...changes.slice(1),
    numberColumn(localize("Change in usage", "사용률 변화"), (row) => row.usage_change, points),
  ]);
}

/**
 * @param {import("./types.js").Movement} movement
 * @param {import("./types.js").MetaReport} report
 */
export function movementSection(movement, { health, ruling }) {
  const { previous_date: date, patch } = movement;
  const moved = movement.entries.filter((row) => row.moved);
  const since = localize(date ? `the report of ${date}` : "the earlier report", `${date || "이전"} 보고서`);
  const ruler = (/** @type {string} */ id) => (id ? term(id) : localize("nobody", "없음"));
  const medians = `${seconds(movement.previous_median_duration_ms)} → ${seconds(health.median_duration_ms)}`;
  const rulers = `${ruler(movement.previous_ruler)} → ${ruler(ruling.rules ? ruling.archetype : "")}`;
  return section("movement", localize("What moved", "변화"),
    moved.length === 0
      ? statement(`No entry has moved beyond the noise since ${since}.`, `${since} 이후 오차를 넘어 변한 항목은 없습니다.`)
      : statement(`${counted(moved.length, "entry has", "entries have")} moved beyond the noise since ${since}.`,
        `${since} 이후 항목 ${formatInteger(moved.length)}개가 오차를 넘어 변했습니다.`),
    note(`Median battle: ${medians}. Ruling: ${rulers}. The earlier report: ${stampText(movement.previous)}.`,
      `전투 시간 중앙값: ${medians}. 지배 유형: ${rulers}. 이전 보고서: ${stampText(movement.previous)}.`),
    moved.length > 0 ? movedTable(moved) : "",
    block(localize("What changed in the game", "게임에서 바뀐 것"), patch ? patchDetails(patch)
      : note("Nothing: the catalog and the rules are the same.", "없습니다. 카탈로그와 규칙이 그대로입니다.")),
    folded(localize("Each archetype's change, whether or not it is noise", "유형별 변화 (오차 범위 안의 변화 포함)"),
      table("archetype-moves", movement.archetypes, [
        termColumn(localize("Archetype", "유형"), (row) => row.id),
        numberColumn(localize("Change in share", "비중 변화"), (row) => row.share_change, points),
        estimateColumn(localize("Change in score", "승률 변화"), (row) => row.score_change, points),
      ])));
}
