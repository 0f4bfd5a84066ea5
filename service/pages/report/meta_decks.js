// The meta report's sections on whole decks: archetypes, counters, the best decks and the bands of days.

import { make } from "../dom.js";
import { lineChart } from "./charts.js";
import {
  block, dropdown, entryColumn, estimateColumn, intervalText, note, numberColumn, section, whiskerColumn,
} from "./components.js";
import { sortedByValue, valueColumns } from "./meta_entries.js";
import { table } from "./table.js";
import { formatInteger, localize, points, seconds, share, term } from "./text.js";

/** @typedef {import("./types.js").MetaReport} MetaReport */
/** @typedef {import("./types.js").BandReport} BandReport */

/** @param {BandReport} band */
function bandName({ first_day: first, last_day: last }) {
  if (first === 0) return localize("No day", "일차 없음");
  if (first === last) return localize(`Day ${first}`, `${first}일차`);
  return localize(`Days ${first}–${last}`, `${first}~${last}일차`);
}

/**
 * Returns a dropdown of the bands, which starts at the band with the most decks.
 * @param {BandReport[]} bands
 * @param {(band: BandReport) => Node} draw
 */
function bandDropdown(bands, draw) {
  const sizes = bands.map((band) => band.decks);
  return dropdown(localize("Day", "일차"), bands.map(bandName), (index) => draw(bands[index]),
    sizes.lastIndexOf(Math.max(...sizes)));
}

/** @param {MetaReport} report */
function heatMap({ archetypes, archetype_matchups }) {
  const ids = archetypes.filter(({ decks }) => decks > 0).map(({ id }) => id);
  const cell = (/** @type {string} */ row, /** @type {string} */ column) => {
    const found = archetype_matchups.find((each) => each.archetype === row && each.opponent === column);
    if (!found) return make("td", "thin", "–");
    const { value, thin } = found.score;
    const shown = make("td", thin ? "thin" : "", `${Math.round(100 * value)}%${thin ? "?" : ""}`);
    shown.title = intervalText(found.score, share);
    const strength = thin ? 0 : Math.min(0.65, 1.8 * Math.abs(value - 0.5));
    shown.style.background = `rgba(${value > 0.5 ? "213, 94, 0" : "0, 114, 178"}, ${strength})`;
    return shown;
  };
  const head = (/** @type {string} */ id) => make("th", "", term(id));
  return make("div", "scroller", make("table", "heat", make("thead", "", make("tr", "", head(""), ...ids.map(head))),
    make("tbody", "", ...ids.map((row) => make("tr", "", head(row), ...ids.map((column) => cell(row, column)))))));
}

/** @param {MetaReport["ruling"]} ruling */
function countersBlock({ archetype, rules, counters }) {
  if (counters.length === 0) return "";
  const name = term(archetype);
  const edge = (/** @type {import("./types.js").CounterStats} */ row) => row.gain_over_replacement;
  return block(localize(`The design's counters against the best ${name} decks`, `상위 ${name} 덱에 대한 카운터`),
    note(`${rules ? "That archetype rules" : "No archetype rules, but that one leads"}. Each counter was given to ` +
      "decks of the other archetypes, and is ranked by what it gains over a peer in the same place.",
    `${rules ? "이 유형이 메타를 지배합니다" : "지배 유형은 없지만 이 유형이 앞섭니다"}. 다른 유형의 덱에 카운터를 주고, ` +
      "같은 자리에 동급 항목을 줬을 때보다 얻는 승률로 순위를 매겼습니다."),
    table(counters, [
      entryColumn((row) => row.entry),
      { title: localize("Mechanic", "효과"), key: (row) => term(row.mechanic) },
      { title: localize("Meant for", "기획상 대상"), key: (row) => term(row.meant_for) },
      estimateColumn(localize("Over a peer", "동급 대비"), edge, points),
      whiskerColumn(counters, edge, (row) => {
        const { low = 0, high = 0, thin = true } = edge(row) || {};
        return !thin && low * high > 0;
      }),
      estimateColumn(localize("Over the deck as it is", "원래 덱 대비"), (row) => row.gain, points),
    ]));
}

/** @param {MetaReport} report */
export function archetypesSection(report) {
  return section("archetypes", localize("Archetypes", "유형"),
    note("A deck is the first that fits. Area: units with area attacks have 40% of its attack per second. " +
      "Speed: half of its units attack every 0.5 s or faster. Tank, dealer, support: half of its units have that tag.",
    "먼저 맞는 유형으로 분류합니다. 광역: 초당 공격력의 40% 이상이 광역 공격. 속도: 기물 절반 이상의 공격 간격이 0.5초 이하. " +
      "탱커, 딜러, 서포터: 기물 절반 이상이 해당 태그."),
    make("div", "columns",
      block(localize("Against all the others", "다른 유형 상대"), table(report.archetypes, [
        { title: localize("Archetype", "유형"), key: (row) => term(row.id) },
        numberColumn(localize("Decks", "덱 수"), (row) => row.decks, formatInteger),
        numberColumn(localize("Share", "비중"), (row) => row.share, share),
        estimateColumn(localize("Score", "승률"), (row) => row.score, share),
      ])),
      block(localize("The row's score against the column (? is thin)", "행이 열을 상대한 승률 (?는 표본 부족)"), heatMap(report))),
    countersBlock(report.ruling));
}

/** @param {MetaReport} report */
export function topDecksSection({ bands, decks }) {
  const named = (/** @type {{deck: number, line: string}} */ { deck, line }, /** @type {string} */ detail) =>
    make("details", "", make("summary", "", make("bdi", "", decks[deck].name), " ", make("small", "", detail)),
      make("code", "", line));
  return section("top-decks", localize("Top decks", "상위 덱"),
    note("The Nash weights are the most even mixture of these decks that none of them beats. Open a name for its deck.",
      "내시 비중은 이 덱들 중 어느 것에도 지지 않는 가장 고른 혼합입니다. 이름을 누르면 덱이 보입니다."),
    bandDropdown(bands, (band) => table(band.top_decks, [
      {
        title: localize("Deck", "덱"), key: (row) => decks[row.deck].name, text: true,
        cell: (row) => named(row, term(decks[row.deck].archetype)),
      },
      numberColumn(localize("Score", "승률"), (row) => decks[row.deck].weighted_score, share),
      numberColumn(localize("Nash weight", "내시 비중"), (row) => row.nash_weight, share),
      numberColumn(localize("Against the mixture", "혼합 상대 승률"), (row) => row.score_against_mixture, share),
      {
        title: localize("Beaten by", "카운터 덱"), key: (row) => row.counters.length, text: true,
        cell: (row) => make("div", "side-by-side", ...row.counters.map((each) => named(each, share(each.score)))),
      },
    ])),
    block(localize("All decks", "전체 덱"), table([...decks].sort((a, b) => b.score - a.score), [
      { title: localize("Deck", "덱"), key: (row) => row.name },
      { title: localize("Archetype", "유형"), key: (row) => term(row.archetype) },
      numberColumn(localize("Day", "일차"), (row) => row.day || undefined, String),
      numberColumn(localize("Battles", "전투 수"), (row) => Number(row.battles), formatInteger),
      numberColumn(localize("Score", "승률"), (row) => (row.battles === "0" ? undefined : row.score), share),
    ], 5)));
}

/** @param {MetaReport} report */
export function daysSection({ bands, archetypes, entries }) {
  const names = new Map(entries.map(({ entry }) => [`${entry.kind}.${entry.id}`, entry]));
  const title = localize("Each archetype's share, by day", "일차별 유형 비중");
  const series = archetypes.map(({ id }, index) => ({
    name: term(id), dots: bands.map((band) => [band.first_day, band.archetypes[index].share]),
  }));
  const entriesTable = (/** @type {BandReport} */ band) => table(sortedByValue(band.entries), [
    entryColumn(({ entry }) => names.get(`${entry.kind}.${entry.id}`) || entry),
    ...valueColumns(band.entries),
  ], 10);
  return section("days", localize("By day", "일차별"),
    make("div", "columns",
      block(localize("Bands", "구간"), table(bands, [
        { title: localize("Band", "구간"), key: (row) => row.first_day, cell: bandName, text: true },
        numberColumn(localize("Decks", "덱 수"), (row) => row.decks, formatInteger),
        numberColumn(localize("Median battle", "전투 시간 중앙값"), (row) => row.draw_rate && row.median_duration_ms, seconds),
        estimateColumn(localize("Draws", "무승부"), (row) => row.draw_rate, share),
      ], 8)),
      block(title, lineChart(title, series, formatInteger, share))),
    block(localize("Entries within a band", "구간별 항목"), bandDropdown(bands, entriesTable)));
}
