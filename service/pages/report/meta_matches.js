// Sets the backend's log of real matches beside the simulation.

import { make } from "../dom.js";
import { codeColumn, entryColumn, estimateColumn, numberColumn, termColumn } from "./columns.js";
import { block, note, section, tile, tiles } from "./components.js";
import { deckLine } from "./deck_line.js";
import { passedOver } from "./inputs.js";
import { entriesDropdown } from "./meta_entries.js";
import { table } from "./table.js";
import { formatInteger, localize, points, share } from "./text.js";

/** @typedef {import("./types.js").EntryStats} EntryStats */

/** The names of the figures that come from the log. */
export const REAL_TITLES = {
  pickRate: localize("Real pick rate", "실제 픽률"),
  winRate: localize("Real win rate", "실제 승률"),
};

/** @param {EntryStats} row */
function winRateGap({ real_win_rate: real, win_rate: simulated }) {
  return real && simulated && !real.thin && !simulated.thin ? real.value - simulated.value : undefined;
}

/** @param {EntryStats[]} entries */
function ratesTable(entries) {
  const rows = [...entries].sort((a, b) => (b.real_pick_rate || 0) - (a.real_pick_rate || 0));
  return table("real", rows, [
    entryColumn((row) => row.entry),
    numberColumn(REAL_TITLES.pickRate, (row) => row.real_pick_rate, share),
    numberColumn(localize("Simulated usage", "시뮬레이션 사용률"), (row) => row.usage, share),
    estimateColumn(REAL_TITLES.winRate, (row) => row.real_win_rate, share),
    estimateColumn(localize("Simulated win rate", "시뮬레이션 승률"), (row) => row.win_rate, share),
    numberColumn(localize("Real minus simulated", "승률 차이"), winRateGap, points),
  ], 10);
}

/** @param {import("./types.js").MatchLogSummary} log */
function mismatchesBlock({ mismatched, mismatches }) {
  const title = localize("Outcomes that do not reproduce", "재현되지 않는 결과");
  if (mismatches.length === 0) {
    return block(title, note("None of the matches that were played again ended differently.",
      "다시 실행한 경기 중 결과가 달라진 것은 없습니다."));
  }
  const listed = formatInteger(mismatches.length);
  return block(title,
    Number(mismatched) > mismatches.length ? note(`These are the first ${listed}.`, `처음 ${listed}개만 표시합니다.`) : "",
    table("mismatches", mismatches, [
      codeColumn(localize("Line", "위치"), (row) => row.place),
      termColumn(localize("Logged", "기록된 결과"), (row) => row.logged),
      termColumn(localize("Played again", "다시 실행한 결과"), (row) => row.replayed),
      { title: localize("Seed", "시드"), key: (row) => row.seed, style: "tag" },
      {
        title: localize("Decks", "덱"), key: (row) => row.line_a, style: "wide",
        cell: (row) => make("div", "side-by-side", deckLine(localize("Deck A", "덱 A"), row.line_a),
          deckLine(localize("Deck B", "덱 B"), row.line_b)),
      },
    ], 5));
}

/**
 * @param {import("./types.js").MatchLogSummary} log
 * @param {EntryStats[]} entries
 */
export function matchesSection(log, entries) {
  return section("matches", localize("Real matches", "실제 경기"),
    note("The real figures come from the backend's log, and the simulated ones from the ladder. They can differ " +
      "because players meet other opponents than the ladder's decks do.",
    "실제 수치는 백엔드의 경기 기록에서, 시뮬레이션 수치는 입력한 덱에서 나옵니다. 만나는 상대가 다르므로 둘은 다를 수 있습니다."),
    tiles(tile(localize("Matches", "경기"), formatInteger(log.matches)),
      tile(localize("Do not reproduce", "재현 실패"), formatInteger(log.mismatched)),
      tile(localize("On another catalog", "다른 카탈로그의 경기"), formatInteger(log.other_catalog),
        localize("counted, but not played again", "집계만 하고 다시 실행하지 않음"))),
    entriesDropdown("real", entries.filter((row) => row.real_pick_rate || row.holders > 0), ratesTable),
    mismatchesBlock(log), passedOver(log));
}
