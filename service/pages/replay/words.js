// Events, units and the result in plain words.

import { enumWord, figure, seconds, spaced, unitTag } from "./names.js";

/** @typedef {(string | {owner: number})[]} Sentence Text, and the units and banners that it names. */

/** @type {Record<string, string>} Short, since a row of the list has two lines. */
const ORDER_REASONS = {
  ORDER_REASON_TIME_CAME: "on time",
  ORDER_REASON_CONDITION_MET: "condition met",
  ORDER_REASON_TOO_EARLY: "orders not open yet",
  ORDER_REASON_REPEATED: "repeated too soon",
  ORDER_REASON_NOBODY: "no unit that it needs",
  ORDER_REASON_NO_SUPPLY: "supply too short",
};

/** @param {import("./types.js").End | undefined} end */
export function outcomeWords(end) {
  if (!end) return "No result";
  return { OUTCOME_A_WINS: "A wins", OUTCOME_B_WINS: "B wins" }[end.outcome] || "Draw";
}

/** @param {import("./types.js").End | undefined} end */
export function resultWords(end) {
  if (!end) return outcomeWords(end);
  const how = end.end_reason === "END_REASON_TIME_LIMIT" ? "at the time limit" : "by elimination";
  return `${outcomeWords(end)} ${how}, ${figure(end.hp_a)} HP to ${figure(end.hp_b)}`;
}

/**
 * The ability that a skill event uses: a unit's own goes by its id, any other by its entry's name.
 * @param {import("./types.js").BattleEvent} event
 * @param {import("./names.js").Names} names
 */
export function skillWords({ cause }, names) {
  if (!cause) return "a skill";
  return cause.kind === "ENTRY_KIND_UNIT" ? spaced(cause.ability) : names.entry(cause.kind, cause.entry);
}

/**
 * @param {import("./types.js").BattleEvent} event
 * @param {import("./names.js").Names} names
 * @returns {Sentence}
 */
export function eventWords(event, names) {
  const source = { owner: event.source };
  const target = { owner: event.target };
  const why = reasonWords(event, names);

  if (event.attack) {
    const { crit, extra } = event.attack;
    return [source, " attacks ", target, extra ? " again" : "", crit ? ": a crit" : ""];
  }
  if (event.damage) {
    const { lost, absorbed, capped, hp } = event.damage;
    const cap = capped === "0" ? "" : `; its cap stops ${figure(capped)}`;
    const shielded = absorbed === "0" ? "" : ` and ${figure(absorbed)} shield`;
    return [target, ` loses ${figure(lost)} HP${shielded}${why}, ${figure(hp)} left${cap}`];
  }
  if (event.skill) return [source, ` uses ${skillWords(event, names)}`];
  if (event.heal) return [target, ` heals ${figure(event.heal.gained)} HP${why}, now ${figure(event.heal.hp)}`];
  if (event.shield) return [target, ` gains a shield of ${figure(event.shield.amount)}${untilWords(event.shield)}`];
  if (event.shield_ended) return [target, `’s timed shield expires with ${figure(event.shield_ended.amount)} left`];
  if (event.status_gained) return [target, ` gains ${statusWords(event.status_gained)}`];
  if (event.status_ticked) return [target, `’s ${spaced(event.status_ticked.status)} ticks`];
  if (event.status_ended) {
    const { status, dispelled } = event.status_ended;
    return [target, `’s ${spaced(status)} ${dispelled ? `is dispelled${why}` : "ends"}`];
  }
  if (event.shields_stripped) {
    const { amount } = event.shields_stripped;
    return [target, amount ? ` is stripped of ${figure(amount)} shield${why}` : ` has no shield to strip${why}`];
  }
  if (event.ward) {
    const { wards, blocked } = event.ward;
    const count = wardWords(wards);
    return [target, blocked ? ` blocks a debuff${why}, ${count} left` : ` now has ${count}${why}`];
  }
  if (event.order) {
    const name = orderName(event.cause ? event.cause.entry : "", event.order.lane, names);
    return [source, `: ${name} ${verdictWords(event.order)}; supply ${figure(event.order.supply)}`];
  }
  if (event.stat_change) {
    const before = statWords(event.stat_change.before);
    const changed = statWords(event.stat_change.after).filter((stat) => !before.includes(stat));
    return [target, ` now has ${changed.join(", ")}${why}`];
  }
  if (event.summon) return [source, " summons ", target, ` to the ${enumWord(event.summon.lane)} lane`];
  if (event.summon_refused) {
    return [source, ` has no room to summon ${names.entry("ENTRY_KIND_UNIT", event.summon_refused.unit)}`];
  }
  if (event.reposition) {
    const { lane, place } = event.reposition;
    // A pull and a move are one kind of event, told apart by where they end.
    const pulled = place === 0 && lane === "LANE_FRONT";
    return [source, pulled ? " pulls " : " moves ", target, ` to the ${enumWord(lane)} lane`];
  }
  if (event.freeze) {
    const { stops_time, skills_only, duration_ms } = event.freeze;
    if (skills_only) return [source, " holds ", target, `’s skills for ${seconds(duration_ms)}`];
    return [source, stops_time ? " stops time for " : " freezes ", target, ` for ${seconds(duration_ms)}`];
  }
  if (event.mimic) return [source, " mimics ", target];
  if (event.revive) return [target, ` revives with ${figure(event.revive.hp)} HP${why}`];
  if (event.death) return event.source ? [target, " is killed by ", source] : [target, " dies"];
  return [resultWords(event.end)];
}

/**
 * All that there is to say of a unit at one moment.
 * @param {import("./types.js").Unit} unit
 * @param {import("./names.js").Names} names
 */
export function unitWords(unit, names) {
  const shield = unit.lasting_shield + unit.timed_shield;
  return [
    `${unitTag(unit)} ${names.unit(unit)} ${starWords(unit)}`,
    unit.summoner ? `summoned by ${names.owner(unit.summoner).name}` : "",
    unit.dead ? "dead" : `${figure(unit.hp)} HP`,
    shield ? `shield ${figure(shield)}` : "",
    unit.wards ? wardWords(unit.wards) : "",
    ...statWords(unit.stats),
    ...unit.statuses.map(statusWords),
  ].filter(Boolean).join(" · ");
}

/** @param {import("./types.js").Unit} unit */
export function starWords({ stars }) {
  return "★★★".slice(0, stars);
}

/**
 * "Harass (front)".
 * @param {string} id
 * @param {string} lane
 * @param {import("./names.js").Names} names
 */
export function orderName(id, lane, names) {
  return `${names.entry("ENTRY_KIND_ORDER", id)} (${enumWord(lane)})`;
}

/**
 * What an order waits for.
 * @param {import("./types.js").DeckOrder} order
 */
export function termsWords({ when, threshold, at_ms }) {
  const condition = {
    WHEN_ALLY_HURT: `an ally’s HP ≤ ${threshold}%`,
    WHEN_ALLIES_AT_MOST: `allies ≤ ${threshold}`,
    WHEN_ENEMIES_AT_LEAST: `enemies ≥ ${threshold}`,
  }[when];
  if (!condition) return `until ${seconds(at_ms)}`;
  return `for ${condition}${at_ms ? `, from ${seconds(at_ms)}` : ""}`;
}

/**
 * "refused: supply too short".
 * @param {import("./types.js").OrderNews} news
 */
export function verdictWords({ verdict, reason }) {
  if (verdict === "ORDER_VERDICT_KEPT_UP") return "kept up";
  if (verdict === "ORDER_VERDICT_DONE") return "done";
  return `${enumWord(verdict)}: ${ORDER_REASONS[reason]}`;
}

/** @param {number} wards */
function wardWords(wards) {
  return `${wards} ${wards === 1 ? "ward" : "wards"}`;
}

/**
 * What is behind an event, unless it is a plain attack.
 * @param {import("./types.js").BattleEvent} event
 * @param {import("./names.js").Names} names
 */
function reasonWords(event, names) {
  const { cause } = event;
  if (!cause || cause.via === "VIA_ATTACK") return "";
  const isTrait = cause.via === "VIA_THORNS" || cause.via === "VIA_LIFESTEAL";
  return ` (${isTrait ? enumWord(cause.via) : skillWords(event, names)})`;
}

/** @param {{until_ms: number}} timed */
function untilWords({ until_ms }) {
  return until_ms ? ` until ${seconds(until_ms)}` : "";
}

/** @param {import("./types.js").CarriedStatus} carried */
function statusWords(carried) {
  return `${spaced(carried.status)}${carried.stacks > 1 ? ` ×${carried.stacks}` : ""}${untilWords(carried)}`;
}

/** @param {import("./types.js").Stats | undefined} stats */
function statWords(stats) {
  if (!stats) return [];
  return [
    `max HP ${figure(stats.max_hp)}`,
    `attack ${figure(stats.attack)}`,
    `interval ${seconds(stats.interval_ms)}`,
    `defense ${stats.defense}%`,
  ];
}
