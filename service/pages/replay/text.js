// The text of the unit cards, the orders panel and the scoreboard. The events' sentences are in sentences.js.

import { enumText, formatNumber, formatSeconds, idText, unitTag } from "./names.js";

/** @type {Record<string, string>} These labels are short, because an order gets one line in its panel. */
const ORDER_REASONS = {
  ORDER_REASON_TIME_CAME: "on time",
  ORDER_REASON_CONDITION_MET: "condition met",
  ORDER_REASON_TOO_EARLY: "orders not open yet",
  ORDER_REASON_REPEATED: "repeated too soon",
  ORDER_REASON_NOBODY: "no unit that it needs",
  ORDER_REASON_NO_SUPPLY: "supply too short",
};

/** @param {{outcome: string} | undefined} end */
export function outcomeText(end) {
  if (!end) return "No result";
  return { OUTCOME_A_WINS: "A wins", OUTCOME_B_WINS: "B wins" }[end.outcome] || "Draw";
}

/**
 * Names what caused an event: a unit's own ability by its id, and anything else by its catalog entry.
 * @param {import("./events.js").BattleEvent} event
 * @param {import("./names.js").Names} names
 */
export function causeText({ cause }, names) {
  if (!cause) return "a skill";
  if (cause.kind === "ENTRY_KIND_UNIT" && cause.ability) return idText(cause.ability);
  return names.entry(cause.kind, cause.entry);
}

/**
 * Lists a unit's name, HP, stats and statuses on one line.
 * @param {import("./types.js").Unit} unit
 * @param {import("./names.js").Names} names
 */
export function unitText(unit, names) {
  const shield = unit.lasting_shield + unit.timed_shield;
  return [
    `${unitTag(unit)} ${names.unit(unit)} ${starsText(unit)}`,
    unit.summoner ? `summoned by ${names.owner(unit.summoner).name}` : "",
    unit.dead ? "dead" : `${formatNumber(unit.hp)} HP`,
    shield ? `shield ${formatNumber(shield)}` : "",
    unit.wards ? `${unit.wards} ${unit.wards === 1 ? "ward" : "wards"}` : "",
    ...statTexts(unit.stats),
    ...unit.statuses.map(statusText),
  ].filter(Boolean).join(" · ");
}

/** @param {import("./types.js").Unit} unit */
export function starsText({ stars }) {
  return "★★★".slice(0, stars);
}

/**
 * Names an order and its lane, as in "Harass (front)".
 * @param {string} id
 * @param {string} lane
 * @param {import("./names.js").Names} names
 */
export function orderName(id, lane, names) {
  return `${names.entry("ENTRY_KIND_ORDER", id)} (${enumText(lane)})`;
}

/**
 * Says what an order is waiting for, in words that follow "waits".
 * @param {import("./types.js").DeckOrder} order
 */
export function conditionText({ when, threshold, at_ms }) {
  const condition = {
    WHEN_ALLY_HURT: `an ally’s HP ≤ ${threshold}%`,
    WHEN_ALLIES_AT_MOST: `allies ≤ ${threshold}`,
    WHEN_ENEMIES_AT_LEAST: `enemies ≥ ${threshold}`,
  }[when];
  if (!condition) return `until ${formatSeconds(at_ms)}`;
  return `for ${condition}${at_ms ? `, from ${formatSeconds(at_ms)}` : ""}`;
}

/**
 * Labels an order's state in the orders panel, as in "refused: supply too short".
 * @param {import("./types.js").OrderNews} news
 */
export function verdictText({ verdict, reason }) {
  if (verdict === "ORDER_VERDICT_KEPT_UP") return "kept up";
  if (verdict === "ORDER_VERDICT_DONE") return "done";
  return `${enumText(verdict)}: ${ORDER_REASONS[reason]}`;
}

/** @param {import("./types.js").CarriedStatus} carried */
function statusText({ status, stacks, until_ms }) {
  return `${idText(status)}${stacks > 1 ? ` ×${stacks}` : ""}${until_ms ? ` until ${formatSeconds(until_ms)}` : ""}`;
}

/** @param {import("./types.js").Stats | undefined} stats */
function statTexts(stats) {
  if (!stats) return [];
  return [
    `max HP ${formatNumber(stats.max_hp)}`,
    `attack ${formatNumber(stats.attack)}`,
    `interval ${formatSeconds(stats.interval_ms)}`,
    `defense ${stats.defense}%`,
  ];
}
