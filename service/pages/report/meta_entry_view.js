// The view of one entry, which gathers all that the meta report says about it.

import { make } from "../dom.js";
import { linkTo } from "./address.js";
import { entryColumn, estimateColumn, numberColumn } from "./columns.js";
import { badge, estimateTile, folded, note, statement, tile, tiles } from "./components.js";
import { classOf, entryList, findEntry, keyOf } from "./entry_links.js";
import { bandColumn, bandName, bandTick } from "./meta_decks.js";
import { MARGIN_OF_PAR, TITLES, valueColumns } from "./meta_entries.js";
import { findingsList, replayLinks } from "./meta_findings.js";
import { firingColumns } from "./meta_health.js";
import { REAL_TITLES } from "./meta_matches.js";
import { partnersTable } from "./meta_pairs.js";
import { VALUE_OVER_PAR } from "./meta_trends.js";
import { isPlaced, scaleChart } from "./scale_chart.js";
import { table } from "./table.js";
import { counted, formatInteger, localize, nameOf, points, share, smallShare } from "./text.js";
import { trendChart } from "./trend_chart.js";

/** @typedef {import("./types.js").EntryStats} EntryStats */
/** @typedef {import("./types.js").MetaReport} MetaReport */

/**
 * @param {string} name
 * @param {string} title
 * @param {(Node | string)[]} children
 */
const panel = (name, title, ...children) => make("section", name, make("h3", "", title), ...children);

/** What follows from each verdict that rests on the value over par, in English and in Korean. */
const CONCLUSIONS = new Map([
  ["too_strong", ["That is clearly more than 2 points, so it is too strong.", "2%p를 확실히 넘으므로 너무 강합니다."]],
  ["too_weak", ["That is clearly more than 2 points, so it is too weak.", "2%p를 확실히 넘으므로 너무 약합니다."]],
  ["in_line", ["That is clearly within 2 points, so it is in line.", "확실히 2%p 이내이므로 적정합니다."]],
  ["unclear", ["The data cannot tell whether the true figure is within 2 points or beyond.",
    "실제 값이 2%p 이내인지 그 밖인지는 지금 자료로 알 수 없습니다."]],
]);

/**
 * Returns what follows from an entry's value over par, in English and in Korean. An unclear entry's own interval may
 * lie wholly beyond the margin, and then the reader needs to know what held the verdict back.
 * @param {EntryStats} row
 */
function conclusionOf({ verdict, value_over_par: value, par_sway: sway }) {
  const { low = 0, high = 0 } = value || {};
  if (verdict !== "unclear" || Math.max(low, -high) <= MARGIN_OF_PAR) return CONCLUSIONS.get(verdict);
  const size = (100 * sway).toFixed(1);
  if (Number(size) > 0) {
    return [`That looks like more than 2 points, but ${size} of them depend on one other entry's effect on par, and ` +
      "among so many entries the rest may be chance.",
    `2%p를 넘어 보이지만, 그중 ${size}%p는 다른 항목 하나가 기준에 미치는 영향이고, 나머지는 우연일 수 있습니다.`];
  }
  return ["That looks like more than 2 points, but among so many entries it may be chance.",
    "2%p를 넘어 보이지만, 많은 항목을 함께 검정했으므로 우연일 수 있습니다."];
}

/**
 * Says in plain words why an entry has its verdict.
 * @param {EntryStats} row
 */
function reason(row) {
  const { entry, verdict, value_over_par: value, decisive_share: decisive = 0, holders, players } = row;
  const conclusion = conclusionOf(row);
  if (conclusion && value) {
    const size = Math.abs(100 * value.value).toFixed(1);
    return statement(`Its holders would ${value.value < 0 ? "gain" : "lose"} ${size} points of score if it were ` +
      `replaced by a typical ${classOf(entry)}. ${conclusion[0]}`,
    `기준 수준의 ${classOf(entry)} 항목으로 바꾸면 보유 덱의 승률이 ${size}%p ${value.value < 0 ? "오릅니다" : "떨어집니다"}. ` +
      conclusion[1]);
  }
  if (verdict === "useless") {
    return statement(`Taking it out changes the outcome of ${smallShare(decisive)} of its holders' battles. ` +
      "That is at most 0.1%, so it is useless.",
    `이 항목을 빼도 보유 덱의 전투 중 ${smallShare(decisive)}만 승패가 바뀝니다. 0.1% 이하이므로 무의미합니다.`);
  }
  if (verdict === "unused") return statement("No deck that played holds it.", "전투한 덱 중 이 항목을 든 덱이 없습니다.");
  if (verdict === "no_peers") {
    return statement("It has nothing to be compared with, so it has no par. Judge it by its removal value.",
      "비교할 항목이 없어서 기준이 없습니다. 제거 가치로 판단하세요.");
  }
  return statement(`There is too little data to judge it. It is in ${counted(holders, "deck")}, of ` +
    `${counted(players, "player")}.`,
  `판정하기에는 자료가 부족합니다. 플레이어 ${formatInteger(players)}명의 덱 ${formatInteger(holders)}개에 들어 있습니다.`);
}

/** @param {EntryStats} row */
function figureTiles(row) {
  const { holders, players, decisive_share: decisive } = row;
  if (holders === 0) return "";
  return tiles(estimateTile(TITLES.par, row.value_over_par, points),
    estimateTile(TITLES.replacement, row.value_over_replacement, points),
    estimateTile(TITLES.removal, row.removal_value, points),
    decisive === undefined ? "" : tile(localize("Decides", "승패를 가르는 비율"), smallShare(decisive),
      localize("of its holders' battles", "보유 덱의 전투 기준")),
    tile(TITLES.usage, share(row.usage), localize(`${counted(holders, "deck")}, ${counted(players, "player")}`,
      `덱 ${formatInteger(holders)}개, 플레이어 ${formatInteger(players)}명`)),
    estimateTile(TITLES.winRate, row.win_rate, share));
}

/**
 * @param {EntryStats} row
 * @param {MetaReport} report
 */
function summaryPanel(row, { findings }) {
  const key = keyOf(row.entry);
  // A finding that lists many entries has replays of only the first.
  const about = findings.filter(({ kind, entries }) =>
    entries.slice(0, kind === "pair" ? 2 : 1).some((each) => keyOf(each) === key));
  // The finding that gives the verdict would repeat the reason, so only its replays are shown.
  const own = about.filter(({ kind }) => kind === row.verdict || kind === "more");
  const others = about.filter((finding) => !own.includes(finding));
  return make("section", "summary",
    make("div", "title", make("h2", "", make("bdi", "", nameOf(row.entry))), badge(row.verdict),
      make("span", "note", classOf(row.entry), " · ", make("code", "", row.entry.id))),
    reason(row), make("div", "", ...own.flatMap(replayLinks)), figureTiles(row),
    others.length > 0 ? findingsList(others) : "");
}

/**
 * @param {EntryStats} row
 * @param {MetaReport} report
 */
function scalePanel(row, { entries }) {
  if (!isPlaced(row)) return "";
  const title = localize("Where it stands", "같은 종류 안에서의 위치");
  const [strength, par] = [points(row.strength), points(row.par)];
  const near = entryList(row.near_par.map((id) => keyOf({ kind: row.entry.kind, id })));
  return panel("scale", title,
    note(`Its strength is ${strength}, and its par is ${par}. Each dot is an entry, and each bar is a par.`,
      `이 항목의 강함은 ${strength}, 기준은 ${par}입니다. 점은 각 항목이고, 세로 막대는 각 등급의 기준입니다.`),
    scaleChart(row, entries.filter(isPlaced).filter(({ scale }) => scale === row.scale), title),
    near.length > 0 ? make("p", "near-par", localize("Nearest to its par: ", "기준에 가장 가까운 항목: "), ...near) : "");
}

/**
 * @param {EntryStats} row
 * @param {MetaReport} report
 */
function daysPanel({ entry }, { bands }) {
  const found = bands.map((band) =>
    ({ band, stats: band.entries.find((each) => each.entry.id === entry.id && each.entry.kind === entry.kind) }));
  const rows = found.flatMap(({ band, stats }) => (stats ? [{ ...stats, band }] : []));
  if (bands.length < 2 || rows.length === 0) return "";
  const steps = found.map(({ band, stats }) =>
    ({ tick: bandTick(band), name: bandName(band), ...(stats && stats.value_over_par) }));
  const figures = table("entry-days", rows, [
    bandColumn((row) => row.band),
    ...valueColumns(rows).filter(({ style }) => style !== "figure"),
  ], 30);
  if (!rows.some((row) => row.value_over_par)) return panel("days", localize("By day", "일차별"), figures);
  return panel("days", localize("Value over par, by day", "일차별 기준 대비 가치"), trendChart(VALUE_OVER_PAR, steps),
    note("The bars are 95% intervals. A hollow dot rests on too few players.",
      "막대는 95% 구간입니다. 속이 빈 점은 플레이어가 너무 적은 값입니다."),
    folded(localize("All figures by day", "일차별 전체 수치"), figures));
}

/** @param {EntryStats} row */
function fitsPanel({ entry, holders, fits }) {
  if (holders === 0) return "";
  const [title, column] = {
    unit: [localize("Its best and worst items", "잘 맞는 장비와 안 맞는 장비"), localize("Item", "장비")],
    equipment: [localize("Its best and worst wearers", "잘 맞는 기물과 안 맞는 기물"), localize("Unit", "기물")],
  }[entry.kind] || [localize("Its best and worst holders", "잘 맞는 유형과 안 맞는 유형"), localize("Archetype", "유형")];
  if (fits.length === 0) return panel("fits", title, note("There is too little data to tell.", "자료가 부족합니다."));
  return panel("fits", title,
    note("What those decks lose when the item or the entry is taken out, with the best first. Only the five best " +
      "and the five worst that have enough data are listed.",
    "장비나 항목을 뺐을 때 해당 덱이 잃는 승률이며, 높은 순서입니다. 자료가 충분한 것 중 상위와 하위 다섯 개씩만 표시합니다."),
    table("fits", fits, [
      entryColumn((fit) => fit.other, column), estimateColumn(TITLES.removal, (fit) => fit.removal_value, points),
      numberColumn(localize("Decks", "덱 수"), (fit) => fit.removal_value.count, formatInteger),
    ]));
}

/**
 * @param {EntryStats} row
 * @param {MetaReport} report
 */
function partnersPanel({ entry, holders }, { pairs }) {
  if (holders === 0) return "";
  const partners = partnersTable(pairs, keyOf(entry));
  return panel("partners", localize("Its strongest partners", "가장 강한 파트너"), partners
    ? note("What the two are worth together, beyond their separate effects. An unproven pair may be chance.",
      "둘을 함께 들었을 때 각각의 효과를 넘어서는 가치입니다. 미확인 조합은 우연일 수 있습니다.")
    : note("None of its pairs was tested.", "이 항목이 들어간 조합은 검정하지 않았습니다."), partners || "");
}

/**
 * @param {EntryStats} row
 * @param {MetaReport} report
 */
function abilitiesPanel({ entry }, { health }) {
  const abilities = health.abilities.filter((each) => keyOf(each.entry) === keyOf(entry));
  if (abilities.length === 0) return "";
  return panel("abilities", localize("Its abilities", "능력 발동"),
    note("The share of its holders' battles in which each ability fired and found a target.",
      "보유 덱의 전투 중 능력이 발동해서 대상을 찾은 비율입니다."),
    table("entry-abilities", abilities, firingColumns()));
}

/**
 * @param {EntryStats} row
 * @param {MetaReport} report
 */
function realPanel(row, { matches }) {
  if (!matches) return "";
  return panel("real", localize("In real matches", "실제 경기"),
    tiles(tile(REAL_TITLES.pickRate, share(row.real_pick_rate || 0)),
      tile(localize("Simulated usage", "시뮬레이션 사용률"), share(row.usage))),
    tiles(estimateTile(REAL_TITLES.winRate, row.real_win_rate, share),
      estimateTile(localize("Simulated win rate", "시뮬레이션 승률"), row.win_rate, share)));
}

/**
 * Returns the view of the entry that a place names, or nothing if the place is not of the form "KIND.ID".
 * @param {string} key
 * @param {MetaReport} report
 * @param {import("./meta_trends.js").Trends} [trends]
 * @returns {import("./types.js").View | undefined}
 */
export function entryView(key, report, trends) {
  if (!key.includes(".")) return undefined;
  const close = Object.assign(make("a", "close-view", localize("← Back to the report", "← 보고서로 돌아가기")),
    { href: linkTo("entries") });
  const row = findEntry(key);
  if (!row) {
    const title = localize("This report has no such entry", "이 보고서에 없는 항목입니다");
    return { title, parts: [close, make("section", "", make("h2", "", title), make("code", "", key))] };
  }
  const panels = [scalePanel, daysPanel, fitsPanel, partnersPanel, abilitiesPanel, realPanel];
  return {
    title: nameOf(row.entry),
    parts: [close, summaryPanel(row, report), make("div", "panels", ...panels.map((draw) => draw(row, report))),
      ...(trends ? [panel("history", localize("Its history", "추이"), trends.entryHistory(key))] : [])],
  };
}
