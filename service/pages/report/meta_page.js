// Builds the page of a meta report.

import { section, tile, tiles } from "./components.js";
import { linkEntries } from "./entry_links.js";
import { exploitsSection } from "./exploits_page.js";
import { ladderTiles, passedOver } from "./inputs.js";
import { archetypesSection } from "./meta_archetypes.js";
import { daysSection, topDecksSection } from "./meta_decks.js";
import { entriesSection } from "./meta_entries.js";
import { entryView } from "./meta_entry_view.js";
import { findingsList } from "./meta_findings.js";
import { healthSection } from "./meta_health.js";
import { matchesSection } from "./meta_matches.js";
import { movementSection } from "./meta_movement.js";
import { pairsSection } from "./meta_pairs.js";
import { Trends } from "./meta_trends.js";
import { counted, formatInteger, localize, stampText } from "./text.js";

/** @param {import("./types.js").MetaReport} report */
function inputsSection({ ladder, budget }) {
  const [met, paired] = [formatInteger(budget.opponents), formatInteger(budget.paired_opponents)];
  return section("inputs", localize("Inputs", "입력"), ladderTiles(ladder),
    tiles(
      tile(localize("Base battles", "기본 전투"), formatInteger(budget.base_battles),
        budget.all_pairs ? localize("all pairs", "모든 조합")
          : localize(`up to ${met} opponents a deck`, `덱마다 상대 최대 ${met}개`)),
      tile(localize("Paired battles", "대응 비교 전투"), formatInteger(budget.paired_battles),
        localize(`up to ${paired} opponents a variant`, `변형마다 상대 최대 ${paired}개`)),
      tile(localize("Follow-up battles", "후속 전투"), formatInteger(budget.follow_up_battles)),
      tile(localize("Budget", "전투 예산"), formatInteger(budget.budget))),
    passedOver(ladder));
}

/** @param {import("./types.js").MetaReport} report */
function subtitle({ date, ladder, budget, stamp }) {
  const battles = formatInteger(+budget.base_battles + +budget.paired_battles + +budget.follow_up_battles);
  const decks = localize(counted(ladder.decks, ladder.sampled ? "sampled deck" : "deck"),
    `${ladder.sampled ? "임의 생성 " : ""}덱 ${formatInteger(ladder.decks)}개`);
  const skipped = formatInteger(ladder.skipped);
  return [
    date, decks + (ladder.skipped ? localize(` (${skipped} skipped)`, ` (${skipped}개 건너뜀)`) : ""),
    ladder.sampled ? "" : localize(counted(ladder.players, "player"), `플레이어 ${formatInteger(ladder.players)}명`),
    localize(`${battles} battles`, `전투 ${battles}회`), stampText(stamp),
  ].filter(Boolean).join(" · ");
}

/**
 * @param {import("./types.js").MetaReport} report
 * @returns {import("./types.js").Page}
 */
export function metaPage(report) {
  const { entries, movement, history, matches, exploits } = report;
  linkEntries(entries);
  const trends = history && new Trends(history);
  return {
    title: localize("Meta report", "메타 보고서"),
    subtitle: subtitle(report),
    sections: () => [
      section("findings", localize("Findings", "요약"), findingsList(report.findings)),
      movement && movementSection(movement, report), entriesSection(report), pairsSection(report),
      trends && trends.section(entries), matches && matchesSection(matches, entries), archetypesSection(report),
      topDecksSection(report), exploits && exploitsSection(exploits), healthSection(report),
      report.bands.length > 1 && daysSection(report), inputsSection(report),
    ].flatMap((each) => each || []),
    searchable: entries,
    view: (place) => entryView(place, report, trends),
    footer: localize("A score is wins plus half the draws, and a point is a hundredth of it. Small figures are 95% " +
      "intervals, which resample players, since one player's decks are not independent.",
    "승률은 무승부를 절반의 승리로 계산합니다. 작은 숫자는 95% 구간입니다. 한 플레이어의 덱들은 서로 독립이 아니므로, " +
      "구간은 플레이어 단위로 재표집합니다."),
  };
}
