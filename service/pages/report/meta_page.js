// Builds the page of a meta report.

import { make } from "../dom.js";
import { histogram } from "./charts.js";
import {
  badge, block, entryColumn, intervalText, note, numberColumn, section, skippedLines, tile,
} from "./components.js";
import { archetypesSection, daysSection, topDecksSection } from "./meta_decks.js";
import { entriesSection, movementSection } from "./meta_entries.js";
import { table } from "./table.js";
import { formatInteger, localize, seconds, share, stampText, term } from "./text.js";

const MAX_BARS = 60;
// The histogram of durations covers this share of the battles, and leaves out the longest.
const SHOWN_BATTLES = 0.99;

/** @param {import("./types.js").MetaReport} report */
function findingsSection({ findings }) {
  const items = findings.map(({ kind, text, text_ko, evidence }) => {
    const links = evidence.map(({ label, label_ko, file }) =>
      Object.assign(make("a", "", `▶ ${localize(label, label_ko)}`), { href: `./${encodeURIComponent(file)}` }));
    return make("li", "", badge(kind), make("span", "", localize(text, text_ko), ...links));
  });
  return section("findings", localize("Findings", "요약"), make("ul", "findings", ...items));
}

/** @param {import("./types.js").MetaReport["health"]} health */
function durationsBlock({ durations, bin_ms }) {
  const counts = durations.map(Number);
  const total = counts.reduce((sum, count) => sum + count, 0);
  let covered = 0;
  const end = 1 + counts.findIndex((count) => (covered += count) >= SHOWN_BATTLES * total);
  const merged = Math.ceil(end / MAX_BARS);
  const bars = Array(Math.ceil(end / merged)).fill(0);
  counts.slice(0, bars.length * merged).forEach((count, bin) => (bars[Math.floor(bin / merged)] += count / total));
  const rest = share(Math.max(0, 1 - bars.reduce((sum, bar) => sum + bar, 0)));
  const title = localize("How long battles take", "전투 시간 분포");
  return block(title, histogram(title, bars, merged * bin_ms, (ms) => ms / 1000 + localize(" s", "초"), share),
    note(`${rest} take longer than shown.`, `${rest}는 표시된 범위보다 깁니다.`));
}

/** @param {import("./types.js").MetaReport} report */
function healthSection({ health }) {
  const rate = (/** @type {string} */ label, /** @type {import("./types.js").Estimate} */ estimate) =>
    tile(label, share(estimate.value), intervalText(estimate, share));
  return section("health", localize("Game health", "게임 상태"),
    make("div", "tiles", tile(localize("Median battle", "전투 시간 중앙값"), seconds(health.median_duration_ms)),
      rate(localize("Draws", "무승부"), health.draw_rate), rate(localize("Time-outs", "시간 초과"), health.time_out_rate),
      rate(localize("The leader's score", "선공 승률"), health.leader_score)),
    make("div", "columns", durationsBlock(health),
      block(localize("Abilities that seldom get to fire", "드물게 발동하는 능력"), table(health.abilities, [
        entryColumn((row) => row.entry),
        { title: localize("Ability", "능력"), key: (row) => row.ability },
        numberColumn(localize("Every", "주기"), (row) => row.every_ms || undefined, seconds),
        {
          title: localize("Fires in", "발동 전투"), key: (row) => row.share,
          cell: (row) => (row.thin ? make("span", "thin", `${share(row.share)}, ${term("thin")}`) : share(row.share)),
        },
      ], 10))));
}

/** @param {import("./types.js").MetaReport} report */
function inputsSection({ ladder, budget }) {
  const [met, paired] = [formatInteger(budget.opponents), formatInteger(budget.paired_opponents)];
  return section("inputs", localize("Inputs", "입력"),
    make("div", "tiles",
      tile(localize("Decks", "덱"), formatInteger(ladder.decks),
        ladder.sampled ? localize("sampled, not real", "임의로 생성한 덱") : ""),
      tile(localize("Base battles", "기본 전투"), formatInteger(budget.base_battles),
        budget.all_pairs ? localize("all pairs", "모든 조합")
          : localize(`up to ${met} opponents a deck`, `덱마다 상대 최대 ${met}개`)),
      tile(localize("Paired battles", "대응 비교 전투"), formatInteger(budget.paired_battles),
        localize(`up to ${paired} opponents a variant`, `변형마다 상대 최대 ${paired}개`)),
      tile(localize("Follow-up battles", "후속 전투"), formatInteger(budget.follow_up_battles)),
      tile(localize("Budget", "전투 예산"), formatInteger(budget.budget))),
    skippedLines(ladder));
}

/**
 * @param {import("./types.js").MetaReport} report
 * @returns {import("./types.js").Page}
 */
export function metaPage(report) {
  const { ladder, budget, movement } = report;
  const battles = formatInteger(+budget.base_battles + +budget.paired_battles + +budget.follow_up_battles);
  const decks = localize(`${formatInteger(ladder.decks)}${ladder.sampled ? " sampled" : ""} decks`,
    `${ladder.sampled ? "임의 생성 " : ""}덱 ${formatInteger(ladder.decks)}개`);
  const skipped = ladder.skipped ? localize(` (${ladder.skipped} skipped)`, ` (${ladder.skipped}개 건너뜀)`) : "";
  return {
    title: localize("Meta report", "메타 보고서"),
    subtitle: `${decks}${skipped} · ${localize(`${battles} battles`, `전투 ${battles}회`)} · ${stampText(report.stamp)}`,
    sections: [
      findingsSection(report), ...(movement ? [movementSection(movement, report)] : []), entriesSection(report),
      archetypesSection(report), topDecksSection(report), healthSection(report),
      ...(report.bands.length > 1 ? [daysSection(report)] : []), inputsSection(report),
    ],
    footer: localize("A score is wins plus half the draws. Small figures are 95% intervals, which resample decks.",
      "승률은 무승부를 절반의 승리로 계산합니다. 작은 숫자는 덱을 재표집한 95% 구간입니다."),
  };
}
