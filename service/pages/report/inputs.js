// Says what was read from the user's files, and what was passed over.

import { make } from "../dom.js";
import { codeList, folded, note, tile, tiles } from "./components.js";
import { formatInteger, localize } from "./text.js";

/**
 * Lists a file's ignored columns and skipped lines.
 * @param {{skipped: number | string, skipped_lines: string[], ignored_columns: string[]}} summary
 */
export function passedOver({ skipped, skipped_lines: lines, ignored_columns: ignored }) {
  const columns = make("p", "note ignored", localize("Ignored columns: ", "무시한 열: "),
    ...ignored.flatMap((name) => [", ", make("code", "", name)]).slice(1));
  const [count, listed] = [formatInteger(skipped), formatInteger(lines.length)];
  const skips = Number(skipped) === 0 ? note("No line was skipped.", "건너뛴 줄이 없습니다.")
    : folded(localize(`Skipped: ${count}`, `건너뛴 줄: ${count}개`),
      count === listed ? "" : note(`These are the first ${listed}.`, `처음 ${listed}개만 표시합니다.`), codeList(lines));
  return make("div", "", ignored.length > 0 ? columns : "", skips);
}

/** @param {import("./types.js").LadderSummary} ladder */
export function ladderTiles({ decks, sampled, players, decks_without_player, excluded }) {
  return tiles(
    tile(localize("Decks", "덱"), formatInteger(decks), sampled ? localize("sampled, not real", "임의로 생성한 덱") : ""),
    tile(localize("Players", "플레이어"), formatInteger(players), localize("independent samples", "독립 표본의 수")),
    tile(localize("Decks without a player", "플레이어가 없는 덱"), formatInteger(decks_without_player),
      localize("near-copies count as one player", "거의 같은 덱은 한 명으로 계산")),
    tile(localize("Excluded decks", "제외한 덱"), formatInteger(excluded), localize("their weight is 0", "가중치가 0인 덱")));
}
