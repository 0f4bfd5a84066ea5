// The text of the unit cards, the orders panel and the scoreboard. The events' sentences are in sentences.js.

import { localize } from "../dom.js";
import { formatNumber, formatSeconds, fractionText, laneName, unitTag } from "./names.js";
import { FIRST_UNIT } from "./units.js";

/** @type {Record<string, string>} */
const ORDER_VERDICTS = {
  ORDER_VERDICT_GIVEN: localize("given", "하달"),
  ORDER_VERDICT_REFUSED: localize("refused", "거부"),
  ORDER_VERDICT_KEPT_UP: localize("kept up", "유지 중"),
  ORDER_VERDICT_CANCELLED: localize("cancelled", "취소"),
  ORDER_VERDICT_DONE: localize("done", "완료"),
};

/** @type {Record<string, string>} These labels are short, because an order gets one line in its panel. */
const ORDER_REASONS = {
  ORDER_REASON_TIME_CAME: localize("on time", "예정 시각"),
  ORDER_REASON_CONDITION_MET: localize("condition met", "조건 충족"),
  ORDER_REASON_TOO_EARLY: localize("orders not open yet", "아직 내릴 수 없음"),
  ORDER_REASON_REPEATED: localize("repeated too soon", "너무 이른 반복"),
  ORDER_REASON_NOBODY: localize("no unit that it needs", "필요한 기물 없음"),
  ORDER_REASON_NO_SUPPLY: localize("supply too short", "보급 부족"),
};

/** @param {{outcome: string} | undefined} end */
export function outcomeText(end) {
  if (!end) return localize("No result", "결과 없음");
  const winner = { OUTCOME_A_WINS: "A", OUTCOME_B_WINS: "B" }[end.outcome];
  return winner ? winner + localize(" wins", " 승리") : localize("Draw", "무승부");
}

/**
 * Names what caused an event: a unit's own ability by itself, and anything else by its catalog entry.
 * @param {import("./events.js").BattleEvent} event
 * @param {import("./names.js").Names} names
 */
export function causeText({ cause }, names) {
  if (!cause) return localize("a skill", "스킬");
  if (cause.kind === "ENTRY_KIND_UNIT" && cause.ability) return names.ability(cause.entry, cause.ability);
  return names.entry(cause.kind, cause.entry);
}

/**
 * Says who killed a unit, as in "killed by B2 Big Bird". For a banner it names the perk or other entry instead.
 * @param {import("./events.js").BattleEvent} death
 * @param {import("./names.js").Names} names
 */
export function killerText(death, names) {
  const byUnit = death.source >= FIRST_UNIT;
  const name = byUnit ? names.owner(death.source).name : causeText(death, names);
  return localize(`killed by ${name}`, `${name}${byUnit ? "에게" : "에"} 처치됨`);
}

/**
 * Says who killed a unit, when and with what, as in "killed by B2 Big Bird at 4.2 s (poison)".
 * @param {import("./events.js").BattleEvent} death
 * @param {import("./names.js").Names} names
 */
export function deathText(death, names) {
  const [killer, time] = [names.owner(death.source).name, formatSeconds(death.time_ms)];
  const means = death.cause && death.cause.via !== "VIA_ATTACK" ? ` (${causeText(death, names)})` : "";
  return localize(`killed by ${killer} at ${time}`, `${time}에 ${killer}에게 처치됨`) + means;
}

/**
 * Lists a unit's name, equipment, HP, energy, stats, statuses and auras on one line.
 * @param {import("./types.js").Unit} unit
 * @param {import("./card.js").UnitFacts} facts
 * @param {import("./names.js").Names} names
 */
export function unitText(unit, { equipment, death }, names) {
  const { hp, wards, pool, auras = [] } = unit;
  const shield = unit.lasting_shield + unit.timed_shield;
  const summoner = names.owner(unit.summoner).name;
  return [
    `${unitTag(unit)} ${names.unit(unit)} ${starsText(unit)}`,
    equipment.map((id) => names.item(id)).join(", "),
    unit.summoner ? localize(`summoned by ${summoner}`, `${summoner}의 소환수`) : "",
    unit.dead && death ? deathText(death, names) : localize(`${formatNumber(hp)} HP`, `HP ${formatNumber(hp)}`),
    shield ? `${localize("shield", "보호막")} ${formatNumber(shield)}` : "",
    wards ? localize(`${wards} ${wards === 1 ? "ward" : "wards"}`, `결계 ${wards}개`) : "",
    pool ? energyText(pool) : "",
    pool && pool.free_casts ? freeCastsText(pool.free_casts) : "",
    ...statTexts(unit.stats),
    ...unit.statuses.map((status) => statusText(status, names)),
    ...auras.map((began) => auraText(began, names)),
  ].filter(Boolean).join(" · ");
}

/** @param {import("./types.js").Pool} pool */
export function energyText({ energy, max_energy }) {
  return `${localize("energy", "에너지")} ${fractionText(formatNumber(energy), formatNumber(max_energy))}`;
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
  return `${names.entry("ENTRY_KIND_ORDER", id)} (${laneName(lane)})`;
}

/**
 * Says what an order is waiting for, as in "waits until 0.6 s".
 * @param {import("./types.js").DeckOrder} order
 */
export function waitingText({ when, threshold, at_ms }) {
  const condition = {
    WHEN_ALLY_HURT: `${localize("an ally’s HP", "아군 HP")} ≤ ${threshold}%`,
    WHEN_ALLIES_AT_MOST: `${localize("allies", "아군 수")} ≤ ${threshold}`,
    WHEN_ENEMIES_AT_LEAST: `${localize("enemies", "적 수")} ≥ ${threshold}`,
  }[when];
  const time = formatSeconds(at_ms);
  if (!condition) return localize(`waits until ${time}`, `${time}까지 대기`);
  const from = at_ms ? localize(`, from ${time}`, `, ${time}부터`) : "";
  return localize("waits for ", "조건 대기: ") + condition + from;
}

/**
 * Labels an order's state in the orders panel, as in "refused: supply too short".
 * @param {import("./types.js").OrderNews} news
 */
export function verdictText({ verdict, reason }) {
  if (verdict === "ORDER_VERDICT_KEPT_UP" || verdict === "ORDER_VERDICT_DONE") return ORDER_VERDICTS[verdict];
  return `${ORDER_VERDICTS[verdict]}: ${ORDER_REASONS[reason]}`;
}

/**
 * @param {import("./types.js").CarriedStatus} carried
 * @param {import("./names.js").Names} names
 */
function statusText({ status, stacks, until_ms }, names) {
  const time = formatSeconds(until_ms);
  const until = until_ms ? localize(` until ${time}`, ` (${time}까지)`) : "";
  return `${names.status(status)}${stacks > 1 ? ` ×${stacks}` : ""}${until}`;
}

/** @param {number} count */
function freeCastsText(count) {
  return localize(`${count} free ${count === 1 ? "cast" : "casts"}`, `무료 시전 ${count}회`);
}

/**
 * @param {import("./events.js").BattleEvent} began
 * @param {import("./names.js").Names} names
 */
function auraText(began, names) {
  const [aura, giver] = [causeText(began, names), names.owner(began.source).name];
  return localize(`aura ${aura} from ${giver}`, `${giver}의 ${aura} 오라`);
}

/** @param {import("./types.js").Stats | undefined} stats */
function statTexts(stats) {
  if (!stats) return [];
  return [
    `${localize("max HP", "최대 HP")} ${formatNumber(stats.max_hp)}`,
    `${localize("attack", "공격력")} ${formatNumber(stats.attack)}`,
    `${localize("interval", "공격 간격")} ${formatSeconds(stats.interval_ms)}`,
    `${localize("defense", "방어력")} ${stats.defense}%`,
  ];
}
