// The meta report's section on archetypes: how they fare, why the best one leads, and what counters it.

import { make } from "../dom.js";
import { entryColumn, estimateColumn, numberColumn, termColumn, whiskerColumn } from "./columns.js";
import { block, estimateTile, intervalText, note, section, statement, tiles } from "./components.js";
import { table } from "./table.js";
import { formatInteger, localize, points, share, term } from "./text.js";

/** @typedef {import("./types.js").MetaReport} MetaReport */

/** What each cause of an archetype's lead means, in English and in Korean. */
const CAUSES = new Map([
  ["style", ["It leads by its style: at equal wealth it still wins more.", "스타일 덕분에 앞섭니다. 자원이 같아도 더 많이 이깁니다."]],
  ["wealth", ["It leads only because its owners are richer, so it does not rule.",
    "플레이어의 자원이 더 많아서 앞설 뿐이므로, 지배 유형이 아닙니다."]],
  ["unclear", ["It is unclear whether it leads by its style, or by its owners' wealth.",
    "스타일 덕분에 앞서는지, 플레이어의 자원 덕분인지는 확실하지 않습니다."]],
]);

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
  const head = (/** @type {string} */ id) => make("th", "", make("span", "", term(id)));
  return make("table", "heat", make("thead", "", make("tr", "", head(""), ...ids.map(head))),
    make("tbody", "", ...ids.map((row) => make("tr", "", head(row), ...ids.map((column) => cell(row, column))))));
}

/** @param {MetaReport} report */
function causeBlock({ ruling: { archetype, paired_score, style_value, cause }, archetypes }) {
  const stats = archetypes.find(({ id }) => id === archetype);
  if (!stats || !paired_score) return "";
  const name = term(archetype);
  const [english, korean] = CAUSES.get(cause) || ["It has no clear lead.", "뚜렷하게 앞서지는 않습니다."];
  return block(localize("Style or wealth?", "스타일인가, 자원인가"),
    statement(`The best archetype is ${name}. ${english}`, `가장 좋은 유형은 ${name}입니다. ${korean}`),
    note("Its decks also played copies of themselves that are equally rich, but of another style. What the style is " +
      "worth is that score, minus the same figure for all other decks.",
    "이 유형의 덱을 자원은 같고 스타일만 다른 복사본과도 겨루게 했습니다. 스타일의 가치는 그 승률에서 다른 덱들의 같은 수치를 " +
      "뺀 것입니다."),
    tiles(estimateTile(localize("Against the other archetypes", "다른 유형 상대 승률"), stats.score, share),
      estimateTile(localize("Against equally rich copies", "자원이 같은 복사본 상대 승률"), paired_score, share),
      estimateTile(localize("What the style is worth", "스타일의 가치"), style_value, points)));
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
    table("counters", counters, [
      entryColumn((row) => row.entry),
      termColumn(localize("Mechanic", "효과"), (row) => row.mechanic),
      termColumn(localize("Meant for", "기획상 대상"), (row) => row.meant_for),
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
      block(localize("Against all the others", "다른 유형 상대"), table("archetypes", report.archetypes, [
        termColumn(localize("Archetype", "유형"), (row) => row.id),
        numberColumn(localize("Decks", "덱 수"), (row) => row.decks, formatInteger),
        numberColumn(localize("Share", "비중"), (row) => row.share, share),
        estimateColumn(localize("Score", "승률"), (row) => row.score, share),
      ])),
      block(localize("The row's score against the column (? is thin)", "행이 열을 상대한 승률 (?는 표본 부족)"), heatMap(report))),
    causeBlock(report), countersBlock(report.ruling));
}
