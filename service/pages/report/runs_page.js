// The statistics of whole runs.

import { make } from "../dom.js";
import { lines } from "./charts.js";
import { block, chooser, entryColumn, estimateColumn, note, numberColumn, section } from "./parts.js";
import { table } from "./table.js";
import { grouped, say, share, stampWords, term } from "./words.js";

/** @typedef {import("./types.js").RunsReport} RunsReport */

// A day's win rate from fewer tries is too noisy to draw.
const LEAST_TRIES = 10;

/** @param {number} value */
const onePlace = (value) => value.toFixed(1);

/** @param {number} value */
const wholeNumber = (value) => grouped(Math.round(value));

/**
 * @param {string} title
 * @param {{name: string, dots: number[][]}[]} series
 * @param {(value: number) => string} format
 */
const byDay = (title, series, format) => block(title, lines(title, series, grouped, format));

/** @param {RunsReport["pve"][0]} row */
const tierName = ({ tier, boss }) => term(boss ? "boss" : `${tier.replace("MONSTER_TIER_", "").toLowerCase()}_tier`);

/** @param {string} source */
const sourceName = (source) => (source.startsWith("pv") ? `Pv${source[2].toUpperCase()}` : term(source));

/** @param {RunsReport} report */
function survivalSection({ bots }) {
  const series = bots.map(({ bot, survival }) => ({ name: term(bot), dots: survival.map((left, i) => [i + 1, left]) }));
  return section("survival", say("Survival", "생존"), make("div", "columns",
    byDay(say("The runs that reach each day", "일차별 생존율"), series, share),
    block(say("Bots", "봇"), table(bots, [
      { title: say("Bot", "봇"), key: (row) => term(row.bot) },
      estimateColumn(say("Days", "생존 일수"), (row) => row.days, onePlace),
      numberColumn(say("PvP score", "PvP 승률"), (row) => row.pvp_score.value, share),
      numberColumn(say("Reach the last day", "마지막 날 도달"), (row) => row.reached_last_day / row.runs, share),
      numberColumn(say("Those with a tier-4 perk", "그중 4티어 퍽 보유"), (row) => row.with_tier_4, grouped),
    ]))));
}

/** @param {RunsReport} report */
function goldSection({ days, gold }) {
  return section("gold", say("Gold", "골드"), make("div", "columns",
    byDay(say("A run's gold, by day", "일차별 골드"), [
      { name: say("In", "수입"), dots: days.map((each) => [each.day, each.gold_in]) },
      { name: say("Out", "지출"), dots: days.map((each) => [each.day, each.gold_out]) },
      { name: say("Held", "보유"), dots: days.map((each) => [each.day, each.gold_held]) },
    ], wholeNumber),
    block(say("Sources and sinks, for each day", "하루당 수입과 지출"), table(gold, [
      { title: say("Source", "출처"), key: ({ source }) => sourceName(source) },
      numberColumn(say("In", "수입"), (row) => row.gold_in, wholeNumber),
      numberColumn(say("Out", "지출"), (row) => row.gold_out, wholeNumber),
    ]))));
}

/** @param {RunsReport} report */
function growthSection({ days, arrivals }) {
  const levels = [{ name: term("level"), dots: days.map((each) => [each.day, each.level]) }];
  return section("growth", say("Growth", "성장"), make("div", "columns",
    byDay(say("Level, by day", "일차별 레벨"), levels, grouped),
    block(say("When things first arrive", "첫 획득 시점"), table(arrivals, [
      { title: say("What", "대상"), key: (row) => term(row.what) },
      numberColumn(say("Runs that get one", "획득한 런"), (row) => row.share, share),
      numberColumn(say("Median day", "일차 중앙값"), (row) => row.median_day || undefined, grouped),
    ]))));
}

/** @param {RunsReport} report */
function pveSection({ pve }) {
  const tiers = pve.filter(({ day }) => day === 0);
  const series = tiers.map(tierName).map((name) => ({
    name,
    dots: pve.filter((row) => row.day > 0 && row.tried >= LEAST_TRIES && tierName(row) === name)
      .map((row) => [row.day, row.tried_win_rate]),
  }));
  return section("pve", "PvE",
    note("Bots avoid monsters that would beat them, so some of the runs also try all three, to no effect. " +
      "The chart leaves out days with under ten tries.",
    "봇은 질 상대를 피하므로, 일부 런은 결과에 영향 없이 세 몬스터를 모두 시험합니다. 시험이 열 번 미만인 날은 그래프에서 뺍니다."),
    make("div", "columns", byDay(say("Win rate when tried, by day", "일차별 시험 승률"), series, share),
      block(say("Over all days", "전체 기간"), table(tiers, [
        { title: say("Tier", "등급"), key: tierName },
        numberColumn(say("Win rate when tried", "시험 승률"), (row) => (row.tried ? row.tried_win_rate : undefined), share),
        numberColumn(say("Chosen", "선택 횟수"), (row) => row.fought, grouped),
        numberColumn(say("Win rate when chosen", "선택 시 승률"), (row) => (row.fought ? row.win_rate : undefined), share),
      ]))));
}

/** @param {RunsReport} report */
function picksSection({ picks }) {
  const kinds = [...new Set(picks.map(({ entry }) => entry.kind))];
  const draw = (/** @type {number} */ index) => table(
    picks.filter(({ entry }) => entry.kind === kinds[index]).sort((a, b) => b.rate - a.rate), [
      entryColumn(({ entry }) => (entry.name ? entry : { ...entry, name: term(entry.id), name_ko: term(entry.id) })),
      numberColumn(say("Offered", "제시"), (row) => Number(row.offered), grouped),
      numberColumn(say("Taken", "선택률"), (row) => row.rate, share),
      numberColumn(say("PvP score after", "이후 PvP 승률"), (row) => row.score_after, share),
    ]);
  return section("picks", say("Picks", "선택"),
    note("The score is of the next three PvP battles. It also reflects who makes the pick, and when: " +
      "for what an entry itself is worth, give these runs' ghosts to the meta report.",
    "승률은 이후 PvP 세 번의 평균입니다. 누가 언제 골랐는지도 반영되므로, 항목 자체의 가치는 메타 보고서로 확인하세요."),
    chooser(say("Kind", "종류"), kinds.map(term), draw, Math.max(0, kinds.indexOf("perk"))));
}

/** @param {RunsReport} report */
function accountsSection({ accounts }) {
  return section("accounts", say("Accounts", "계정"),
    note("Means for each day of a new account's first month.", "새 계정의 첫 한 달 동안의 하루 평균입니다."),
    table(accounts, [
      { title: say("Account", "플레이 유형"), key: (row) => term(row.schedule) },
      numberColumn(say("Sessions", "접속"), (row) => row.sessions_per_day, grouped),
      numberColumn(say("Runs", "런"), (row) => row.runs, onePlace),
      numberColumn(say("Gold", "골드"), (row) => row.gold, wholeNumber),
      numberColumn(say("Gems", "젬"), (row) => row.gems, onePlace),
      numberColumn(say("Gems spent", "젬 사용"), (row) => row.gems_spent, onePlace),
      numberColumn(say("Stages by the end", "클리어한 스테이지"), (row) => row.stages_cleared, onePlace),
    ]));
}

/**
 * @param {RunsReport} report
 * @returns {import("./types.js").Page}
 */
export function runsPage(report) {
  const [runs, days, standIns] = [grouped(report.runs), grouped(report.run_days), share(report.stand_in_share)];
  return {
    title: say("Runs", "런 보고서"),
    subtitle: `${say(`${runs} runs of ${days} days in all`, `런 ${runs}회, 총 ${days}일`)} · ${stampWords(report.stamp)}`,
    sections: [survivalSection, goldSection, growthSection, pveSection, picksSection, accountsSection]
      .map((draw) => draw(report)),
    footer: say(`Bots played these runs. ${standIns} of their PvP battles were against generated decks.`,
      `봇이 플레이한 결과입니다. PvP 전투의 ${standIns}는 생성된 덱을 상대했습니다.`),
  };
}
