// Builds the page of a report on whole runs.

import { make } from "../dom.js";
import { lineChart } from "./charts.js";
import { entryColumn, estimateColumn, numberColumn, termColumn } from "./columns.js";
import { block, dropdown, note, section } from "./components.js";
import { table } from "./table.js";
import { formatInteger, localize, roundShare, share, stampText, term } from "./text.js";

/** @typedef {import("./types.js").RunsReport} RunsReport */

// A day's win rate from fewer tries is too noisy to draw.
const MIN_TRIES = 10;

/** @param {number} value */
const oneDecimal = (value) => value.toFixed(1);

/** @param {number} value */
const wholeNumber = (value) => formatInteger(Math.round(value));

/**
 * @param {string} title
 * @param {{name: string, dots: number[][]}[]} series
 * @param {(value: number) => string} format
 */
const dayChart = (title, series, format) =>
  block(title, lineChart(title, series, formatInteger, format, format === roundShare ? 0.01 : 1));

/** @param {RunsReport["pve"][0]} row */
const tierName = ({ tier, boss }) => term(boss ? "boss" : `${tier.replace("MONSTER_TIER_", "").toLowerCase()}_tier`);

/** @param {RunsReport} report */
function survivalSection({ bots }) {
  const series = bots.map(({ bot, survival }) => ({ name: term(bot), dots: survival.map((left, i) => [i + 1, left]) }));
  return section("survival", localize("Survival", "생존"), make("div", "columns",
    dayChart(localize("The runs that reach each day", "일차별 생존율"), series, roundShare),
    block(localize("Bots", "봇"), table("bots", bots, [
      termColumn(localize("Bot", "봇"), (row) => row.bot),
      estimateColumn(localize("Days", "생존 일수"), (row) => row.days, oneDecimal),
      numberColumn(localize("PvP score", "PvP 승률"), (row) => row.pvp_score.value, share),
      numberColumn(localize("Reach the last day", "마지막 날 도달"), (row) => row.reached_last_day / row.runs, share),
      numberColumn(localize("Those with a tier-4 perk", "그중 4티어 퍽 보유"), (row) => row.with_tier_4, formatInteger),
    ]))));
}

/** @param {RunsReport} report */
function goldSection({ days, gold }) {
  return section("gold", localize("Gold", "골드"), make("div", "columns",
    dayChart(localize("A run's gold, by day", "일차별 골드"), [
      { name: localize("In", "수입"), dots: days.map((each) => [each.day, each.gold_in]) },
      { name: localize("Out", "지출"), dots: days.map((each) => [each.day, each.gold_out]) },
      { name: localize("Held", "보유"), dots: days.map((each) => [each.day, each.gold_held]) },
    ], wholeNumber),
    block(localize("Sources and sinks, for each day", "하루당 수입과 지출"), table("gold", gold, [
      termColumn(localize("Source", "출처"), (row) => row.source),
      numberColumn(localize("In", "수입"), (row) => row.gold_in, wholeNumber),
      numberColumn(localize("Out", "지출"), (row) => row.gold_out, wholeNumber),
    ]))));
}

/** @param {RunsReport} report */
function growthSection({ days, arrivals }) {
  const levels = [{ name: term("level"), dots: days.map((each) => [each.day, each.level]) }];
  return section("growth", localize("Growth", "성장"), make("div", "columns",
    dayChart(localize("Level, by day", "일차별 레벨"), levels, wholeNumber),
    block(localize("When things first arrive", "첫 획득 시점"), table("arrivals", arrivals, [
      termColumn(localize("What", "대상"), ({ what }) => (what === "legendary" ? "legendary_item" : what)),
      numberColumn(localize("Runs that get one", "획득한 런"), (row) => row.share, share),
      numberColumn(localize("Median day", "일차 중앙값"), (row) => row.median_day || undefined, formatInteger),
    ]))));
}

/** @param {RunsReport} report */
function pveSection({ pve }) {
  const tiers = pve.filter(({ day }) => day === 0);
  const series = tiers.map(tierName).map((name) => ({
    name,
    dots: pve.filter((row) => row.day > 0 && row.tried >= MIN_TRIES && tierName(row) === name)
      .map((row) => [row.day, row.tried_win_rate]),
  }));
  return section("pve", "PvE",
    note("Bots avoid monsters that would beat them, so some of the runs also try all three, to no effect. " +
      "The chart leaves out days with under ten tries.",
    "봇은 질 상대를 피하므로, 일부 런은 결과에 영향 없이 세 몬스터를 모두 시험합니다. 시험이 열 번 미만인 날은 그래프에서 뺍니다."),
    make("div", "columns", dayChart(localize("Win rate when tried, by day", "일차별 시험 승률"), series, roundShare),
      block(localize("Over all days", "전체 기간"), table("tiers", tiers, [
        { title: localize("Tier", "등급"), key: tierName, style: "tag" },
        numberColumn(localize("Win rate when tried", "시험 승률"),
          (row) => (row.tried ? row.tried_win_rate : undefined), share),
        numberColumn(localize("Chosen", "선택 횟수"), (row) => row.fought, formatInteger),
        numberColumn(localize("Win rate when chosen", "선택 시 승률"),
          (row) => (row.fought ? row.win_rate : undefined), share),
      ]))));
}

/** @param {RunsReport} report */
function picksSection({ picks }) {
  const kinds = [...new Set(picks.map(({ entry }) => entry.kind))];
  const draw = (/** @type {{id: string}} */ { id }) => table("picks",
    picks.filter(({ entry }) => entry.kind === id).sort((a, b) => b.rate - a.rate), [
      entryColumn((row) => row.entry),
      numberColumn(localize("Offered", "제시"), (row) => Number(row.offered), formatInteger),
      numberColumn(localize("Taken", "선택률"), (row) => row.rate, share),
      numberColumn(localize("PvP score after", "이후 PvP 승률"), (row) => row.score_after, share),
    ]);
  return section("picks", localize("Picks", "선택"),
    note("The score is of the next three PvP battles. It also reflects who makes the pick, and when: " +
      "for what an entry itself is worth, give these runs' ghosts to the meta report.",
    "승률은 이후 PvP 세 번의 평균입니다. 누가 언제 골랐는지도 반영되므로, 항목 자체의 가치는 메타 보고서로 확인하세요."),
    dropdown("picks", localize("Kind", "종류"), kinds.map((id) => ({ id, title: term(id) })), draw, "perk"));
}

/** @param {RunsReport} report */
function accountsSection({ accounts }) {
  return section("accounts", localize("Accounts", "계정"),
    note("Means for each day of a new account's first month.", "새 계정의 첫 한 달 동안의 하루 평균입니다."),
    table("accounts", accounts, [
      termColumn(localize("Account", "플레이 유형"), (row) => row.schedule),
      numberColumn(localize("Sessions", "접속"), (row) => row.sessions_per_day, formatInteger),
      numberColumn(localize("Runs", "런"), (row) => row.runs, oneDecimal),
      numberColumn(localize("Gold", "골드"), (row) => row.gold, wholeNumber),
      numberColumn(localize("Gems", "젬"), (row) => row.gems, oneDecimal),
      numberColumn(localize("Gems spent", "젬 사용"), (row) => row.gems_spent, oneDecimal),
      numberColumn(localize("Stages by the end", "클리어한 스테이지"), (row) => row.stages_cleared, oneDecimal),
    ]));
}

/**
 * @param {RunsReport} report
 * @returns {import("./types.js").Page}
 */
export function runsPage(report) {
  const [runs, days] = [report.runs, report.run_days].map(formatInteger);
  const standIns = share(report.stand_in_share);
  const totals = localize(`${runs} runs of ${days} days in all`, `런 ${runs}회, 총 ${days}일`);
  return {
    title: localize("Runs", "런 보고서"),
    subtitle: `${totals} · ${stampText(report.stamp)}`,
    sections: () => [survivalSection, goldSection, growthSection, pveSection, picksSection, accountsSection]
      .map((draw) => draw(report)),
    footer: localize(`Bots played these runs. ${standIns} of their PvP battles were against generated decks.`,
      `봇이 플레이한 결과입니다. PvP 전투의 ${standIns}는 생성된 덱을 상대했습니다.`),
  };
}
