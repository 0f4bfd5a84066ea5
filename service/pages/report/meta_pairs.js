// The pairs of entries that are worth more together than apart.

import { badgeColumn, entryColumn, estimateColumn, numberColumn, whiskerColumn } from "./columns.js";
import { note, section, statement } from "./components.js";
import { keyOf } from "./entry_links.js";
import { MARGIN_OF_PAR } from "./meta_entries.js";
import { table } from "./table.js";
import { counted, formatInteger, localize, points } from "./text.js";

/** @typedef {import("./types.js").PairStats} PairStats */

/** @returns {import("./table.js").Column<PairStats>[]} */
const pairColumns = () => [
  badgeColumn(localize("Result", "판정"), (row) => (row.significant ? "significant" : "unproven")),
  estimateColumn(localize("Extra value", "추가 가치"), (row) => row.extra_value, points),
];

/**
 * Returns the table of an entry's partners, or nothing if none of its pairs was tested.
 * @param {PairStats[]} pairs
 * @param {string} key
 */
export function partnersTable(pairs, key) {
  const own = pairs.filter(({ first, second }) => keyOf(first) === key || keyOf(second) === key);
  if (own.length === 0) return undefined;
  return table("partners", own, [
    entryColumn((row) => (keyOf(row.first) === key ? row.second : row.first), localize("Partner", "파트너")),
    ...pairColumns(),
  ], 6);
}

/** @param {import("./types.js").MetaReport} report */
export function pairsSection({ pairs }) {
  const title = localize("Pairs", "조합");
  if (pairs.length === 0) {
    return section("pairs", title, note("No pair was tested. That takes more players, or a larger budget.",
      "검정한 조합이 없습니다. 플레이어나 전투 예산이 더 필요합니다."));
  }
  const found = pairs.filter((row) => row.significant).length;
  const tested = formatInteger(pairs.length);
  return section("pairs", title,
    statement(`Of ${counted(pairs.length, "tested pair")}, ${formatInteger(found).replace(/^0$/, "none")} ` +
      `${found > 1 ? "are" : "is"} clearly worth more together than apart.`,
    `검정한 조합 ${tested}개 중 따로 쓸 때보다 확실히 강한 조합은 ${found ? `${formatInteger(found)}개입니다` : "없습니다"}.`),
    note("Extra value is the score of the decks that hold both, minus what the two entries' separate effects " +
      "predict. It is significant if it is clearly over 2 points, at a false-discovery rate of 5%. An unproven pair " +
      "may be chance.",
    "추가 가치는 둘 다 든 덱의 승률에서 각각의 효과로 예상되는 값을 뺀 것입니다. 오발견률 5%에서 2%p를 넘어야 확인된 것으로 " +
      "봅니다. 미확인 조합은 우연일 수 있습니다."),
    table("pairs", pairs, [
      entryColumn((row) => row.first), entryColumn((row) => row.second, localize("Partner", "파트너")), ...pairColumns(),
      whiskerColumn(pairs, (row) => row.extra_value, (row) => row.significant, MARGIN_OF_PAR),
      numberColumn(localize("Tested in", "검정한 덱"), (row) => row.extra_value && row.extra_value.count,
        (count) => localize(counted(count, "deck"), `${formatInteger(count)}개`)),
    ], Math.max(5, Math.min(15, found))));
}
