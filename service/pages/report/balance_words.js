// Names and formats the figures that the goals of `lanesim balance` are about.

import { make } from "../dom.js";
import { localize, nameOf, points, seconds, share, term } from "./text.js";

/** @typedef {import("./balance_types.js").FigureName} FigureName */

/** @type {Record<string, string>} */
const METRIC_TITLES = {
  archetype_score: localize("Archetype's score", "유형의 승률"),
  boss_win_rate: localize("Win rate against bosses", "보스전 승률"),
  draw_rate: localize("Draw rate", "무승부 비율"),
  firing_rate: localize("Firing rate", "발동률"),
  leader_score: localize("Leader's score", "선공 승률"),
  median_time: localize("Median battle", "전투 시간 중앙값"),
  pve_win_rate: localize("PvE win rate", "PvE 승률"),
  score: localize("Score", "승률"),
  tier_win_rate: localize("Win rate against a tier", "몬스터 등급별 승률"),
  time_out_rate: localize("Time-out rate", "시간 초과 비율"),
  top_deck_share: localize("Share of the best decks", "상위 덱 점유율"),
  value_over_par: localize("Value over par", "기준 대비 가치"),
  win_time: localize("Time to win", "승리까지의 시간"),
};

/** @param {string} metric */
export const metricTitle = (metric) => METRIC_TITLES[metric] || term(metric);

/**
 * @param {string} metric
 * @returns {import("./plot.js").Format}
 */
export function figureFormat(metric) {
  if (metric.endsWith("_time")) return seconds;
  if (metric === "par_distance") return (distance) => (100 * distance).toFixed(1);
  return metric === "value_over_par" ? points : share;
}

/**
 * Returns the days that a figure covers, or "" for all days.
 * @param {FigureName} figure
 */
export function daysText({ first_day: first, last_day: last }) {
  if (last === 0) return first === 0 ? "" : localize(`from day ${first}`, `${first}일차 이후`);
  const from = Math.max(first, 1);
  if (from === last) return localize(`day ${last}`, `${last}일차`);
  return localize(`days ${from}–${last}`, `${from}~${last}일차`);
}

/**
 * Returns whose figure it is, or "" for one of the whole game.
 * @param {FigureName | undefined} figure
 */
export function subjectLabel(figure) {
  if (!figure || !figure.of || !figure.of.id) return "";
  const { of, ability } = figure;
  return make("span", "", make("bdi", "", of.kind === "tier" ? term(`${of.id}_tier`) : nameOf(of)),
    ...(ability ? [" ", make("code", "", ability)] : []));
}

/**
 * Joins the parts that are not empty with commas.
 * @param {(Node | string)[]} parts
 */
export const commaList = (...parts) => parts.filter(Boolean).flatMap((part) => [", ", part]).slice(1);

/** @param {number} index An index into the report's goals. */
export const goalLabel = (index) => localize(`goal ${index + 1}`, `목표 ${index + 1}`);
