// The meta report's section on how battles go, whoever wins them.

import { make } from "../dom.js";
import { histogram } from "./charts.js";
import { entryColumn } from "./columns.js";
import { block, estimateTile, note, section, tile, tiles } from "./components.js";
import { table } from "./table.js";
import { localize, roundShare, seconds, share, term } from "./text.js";

const MAX_BARS = 60;
// The histogram of durations covers this share of the battles, and leaves out the longest.
const SHOWN_BATTLES = 0.99;

/** @param {import("./types.js").MetaReport["health"]} health */
function durationsBlock({ durations, bin_ms }) {
  const counts = durations.map(Number);
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total === 0) return "";
  let covered = 0;
  const end = 1 + counts.findIndex((count) => (covered += count) >= SHOWN_BATTLES * total);
  const merged = Math.ceil(end / MAX_BARS);
  const bars = Array(Math.ceil(end / merged)).fill(0);
  counts.slice(0, bars.length * merged).forEach((count, bin) => (bars[Math.floor(bin / merged)] += count / total));
  const rest = share(Math.max(0, 1 - bars.reduce((sum, bar) => sum + bar, 0)));
  const title = localize("How long battles take", "전투 시간 분포");
  return block(title, histogram(title, bars, merged * bin_ms, (ms) => ms / 1000 + localize(" s", "초"), roundShare),
    note(`${rest} take longer than shown.`, `${rest}는 표시된 범위보다 깁니다.`));
}

/** @returns {import("./table.js").Column<import("./types.js").AbilityFiring>[]} */
export function firingColumns() {
  return [
    {
      title: localize("Ability", "능력"), key: (row) => localize(row.label, row.label_ko), style: "wide",
      // An ability's id is an English word, so the Korean page leaves it to the tooltip.
      cell: ({ ability, label, label_ko }) =>
        Object.assign(make("span", "", localize(`${ability}, ${label}`, label_ko)), { title: ability }),
    },
    {
      title: localize("Fires in", "발동 전투"), key: (row) => row.share,
      cell: (row) => (row.thin ? make("span", "thin", `${share(row.share)}, ${term("thin")}`) : share(row.share)),
    },
  ];
}

/** @param {import("./types.js").MetaReport} report */
export function healthSection({ health }) {
  return section("health", localize("Game health", "게임 상태"),
    tiles(tile(localize("Median battle", "전투 시간 중앙값"), seconds(health.median_duration_ms)),
      estimateTile(localize("Draws", "무승부"), health.draw_rate, share),
      estimateTile(localize("Time-outs", "시간 초과"), health.time_out_rate, share),
      estimateTile(localize("The leader's score", "선공 승률"), health.leader_score, share)),
    make("div", "columns", durationsBlock(health),
      block(localize("Abilities that seldom get to fire", "드물게 발동하는 능력"),
        table("abilities", health.abilities, [entryColumn((row) => row.entry), ...firingColumns()], 8))));
}
