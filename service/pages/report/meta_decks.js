// The meta report's sections on the best decks and on the bands of days.

import { make } from "../dom.js";
import { lineChart } from "./charts.js";
import { entryColumn, estimateColumn, numberColumn, termColumn, valueOf } from "./columns.js";
import { badge, block, dropdown, note, section } from "./components.js";
import { deckLine } from "./deck_line.js";
import { sortedByValue, TITLES, valueColumns } from "./meta_entries.js";
import { table } from "./table.js";
import { deckName, formatInteger, localize, points, roundShare, seconds, share, term } from "./text.js";

/** @typedef {import("./types.js").MetaReport} MetaReport */
/** @typedef {import("./types.js").BandReport} BandReport */
/** @typedef {import("./types.js").DeckStats} DeckStats */

/**
 * Returns a band's days, as short as an axis needs them.
 * @param {BandReport} band
 */
export function bandTick({ first_day: first, last_day: last }) {
  return first === last ? String(first || "–") : `${first}${localize("–", "~")}${last}`;
}

/** @param {BandReport} band */
export function bandName(band) {
  if (band.first_day === 0) return localize("No day", "일차 없음");
  return localize(`${band.first_day === band.last_day ? "Day" : "Days"} ${bandTick(band)}`, `${bandTick(band)}일차`);
}

/**
 * @template Row
 * @param {(row: Row) => BandReport} of
 * @returns {import("./table.js").Column<Row>}
 */
export const bandColumn = (of) =>
  ({ title: localize("Band", "구간"), key: (row) => of(row).first_day, cell: (row) => bandName(of(row)), style: "tag" });

/**
 * Returns a dropdown of the bands, which starts at the band with the most decks.
 * @param {string} name The menu's name in the address.
 * @param {BandReport[]} bands
 * @param {(band: BandReport) => Node} draw
 */
function bandDropdown(name, bands, draw) {
  const choices = bands.map((band) => ({ id: String(band.first_day), title: bandName(band), band }));
  const sizes = bands.map((band) => band.decks);
  return dropdown(name, localize("Band", "구간"), choices, ({ band }) => draw(band),
    choices[sizes.lastIndexOf(Math.max(...sizes))].id);
}

/**
 * @template Row
 * @param {DeckStats[]} decks
 * @param {(row: Row) => import("./types.js").TopDeck} of
 * @returns {import("./table.js").Column<Row>}
 */
function topDeckColumn(decks, of) {
  const cell = (/** @type {Row} */ row) => {
    const { deck, line, unbeaten } = of(row);
    const { name, archetype } = decks[deck];
    return deckLine(deckName(name), line, make("small", "", term(archetype)), unbeaten ? badge("unbeaten") : "");
  };
  return { title: localize("Deck", "덱"), key: (row) => decks[of(row).deck].name, cell, style: "text" };
}

/**
 * @param {DeckStats[]} decks
 * @param {BandReport} band
 */
function topDecksTable(decks, band) {
  const counter = (/** @type {{deck: number, line: string, score: number}} */ { deck, line, score }) =>
    deckLine(deckName(decks[deck].name), line, make("small", "", share(score)));
  return table("top-decks", band.top_decks, [
    topDeckColumn(decks, (row) => row),
    numberColumn(localize("Score", "승률"), (row) => decks[row.deck].weighted_score, share),
    numberColumn(localize("Nash weight", "내시 비중"), (row) => row.nash_weight, share),
    numberColumn(localize("Against the mixture", "혼합 상대 승률"), (row) => row.score_against_mixture, share),
    {
      title: localize("Beaten by", "카운터 덱"), key: (row) => row.counters.length, style: "wide",
      cell: (row) => (row.counters.length > 0 ? make("div", "side-by-side", ...row.counters.map(counter)) : "–"),
    },
  ]);
}

/** @param {MetaReport} report */
function unbeatenBlock({ bands, decks }) {
  const rows = bands.flatMap((band) => band.top_decks.filter((top) => top.unbeaten).map((top) => ({ band, top })));
  if (rows.length === 0) return "";
  return block(localize("Unbeaten decks", "무패 덱"),
    note("Each of these beats every deck of its band's other players.", "같은 구간에 있는 다른 플레이어의 덱을 모두 이기는 덱입니다."),
    table("unbeaten", rows, [
      topDeckColumn(decks, (row) => row.top),
      bandColumn((row) => row.band),
      numberColumn(localize("Decks in the band", "구간의 덱 수"), ({ band }) => band.decks, formatInteger),
    ], 5));
}

/** @param {MetaReport} report */
export function topDecksSection(report) {
  const { bands, decks } = report;
  const bestFirst = [...decks].sort(({ score: a = -1 }, { score: b = -1 }) => b - a);
  return section("top-decks", localize("Top decks", "상위 덱"),
    note("The Nash weights are the most even mixture of these decks that none of them beats. Open a name to see " +
      "its deck, and to copy it.",
    "내시 비중은 이 덱들 중 어느 것에도 지지 않는 가장 고른 혼합입니다. 이름을 누르면 덱을 보고 복사할 수 있습니다."),
    bandDropdown("top-band", bands, (band) => topDecksTable(decks, band)), unbeatenBlock(report),
    block(localize("All decks", "전체 덱"), table("decks", bestFirst, [
      { title: localize("Deck", "덱"), key: (row) => deckName(row.name) },
      termColumn(localize("Archetype", "유형"), (row) => row.archetype),
      numberColumn(localize("Day", "일차"), (row) => row.day || undefined, String),
      numberColumn(localize("Battles", "전투 수"), (row) => Number(row.battles), formatInteger),
      numberColumn(localize("Score", "승률"), (row) => row.score, share),
    ], 5)));
}

/** @param {MetaReport} report */
export function daysSection({ bands, archetypes }) {
  const title = localize("Each archetype's share, by day", "일차별 유형 비중");
  const series = archetypes.map(({ id }, index) => ({
    name: term(id), dots: bands.map((band) => [band.first_day, band.archetypes[index].share]),
  }));
  const entriesTable = (/** @type {BandReport} */ band) => table("band-entries", sortedByValue(band.entries), [
    entryColumn((row) => row.entry), ...valueColumns(band.entries),
    numberColumn(TITLES.replacement, (row) => valueOf(row.value_over_replacement), points),
  ], 10);
  return section("days", localize("By day", "일차별"),
    make("div", "columns",
      block(localize("Bands", "구간"), table("bands", bands, [
        bandColumn((row) => row),
        numberColumn(localize("Decks", "덱 수"), (row) => row.decks, formatInteger),
        numberColumn(localize("Median battle", "전투 시간 중앙값"), (row) => row.draw_rate && row.median_duration_ms, seconds),
        estimateColumn(localize("Draws", "무승부"), (row) => row.draw_rate, share),
      ], 8)),
      block(title, lineChart(title, series, formatInteger, roundShare))),
    block(localize("Entries within a band", "구간별 항목"), bandDropdown("band", bands, entriesTable)));
}
