// What the viewer knows about each kind of event. This is the only file of the viewer that a new event can need.
//
// An event needs nothing here if it is only listed, or only gives its target new values for UNIT_FIELDS. Otherwise add
// its fields to `Payloads` and a row to EVENT_RULES. Its sentence comes from sim/describe/event_sentences.cc.

import { localize } from "../dom.js";

/** @typedef {import("./types.js").Unit} Unit */
/** @typedef {import("./types.js").CarriedStatus} CarriedStatus */

/**
 * The members of the `kind` oneof in replay.proto's Event, with the fields that the viewer reads by name.
 * @typedef {object} Payloads
 * @property {{crit: boolean, taunted: boolean}} attack
 * @property {{capped: string, absorbed: string, lost: number, executed: boolean}} damage
 * @property {{}} dodge
 * @property {{energy: number, free_casts: number}} energy
 * @property {{ended: boolean}} aura
 * @property {{}} skill
 * @property {{gained: number}} heal
 * @property {{}} shield_ended
 * @property {{amount: number}} shields_stripped
 * @property {CarriedStatus} status_gained
 * @property {{status: string, dispelled: boolean}} status_ended
 * @property {{after?: import("./types.js").Stats}} stat_change
 * @property {Unit} summon
 * @property {{lane: string, place: number}} reposition
 * @property {{}} freeze
 * @property {{blocked: boolean}} ward
 * @property {import("./types.js").OrderNews} order
 * @property {{}} revive
 * @property {{}} death
 * @property {{outcome: string}} end
 */

/**
 * @typedef {{time_ms: number, source: number, target: number, cause?: import("./types.js").Cause}
 *   & Partial<Payloads>} BattleEvent
 */

/**
 * @template Payload
 * @typedef {object} EventRule
 * @property {(payload: Payload, target: Unit, event: BattleEvent) => Partial<Unit>} [change] Returns the target's
 *   other new values.
 * @property {"heal" | "skill" | "ice" | "death"} [ring] Names the color of a ring to draw around the target.
 * @property {(payload: Payload) => string} [caption] Returns a word to write over the target, or "" for none.
 * @property {(payload: Payload) => boolean} [major] Returns whether the list shows the event in bold.
 */

/** An event's field with one of these names holds the new value of the same field of its target. */
const UNIT_FIELDS = ["hp", "lasting_shield", "timed_shield", "wards", "attacks_held_until_ms", "skills_held_until_ms"];
const COMMON_FIELDS = ["time_ms", "source", "target", "cause"];

const always = () => true;

/**
 * @param {Unit} unit
 * @param {{status: string}} excluded
 */
const otherStatuses = (unit, { status }) => unit.statuses.filter((carried) => carried.status !== status);

/**
 * Returns the unit's auras without one copy of the aura that `ended` names.
 * @param {Unit} unit
 * @param {BattleEvent} ended
 */
function otherAuras({ auras = [] }, ended) {
  const key = (/** @type {BattleEvent} */ { source, cause }) => JSON.stringify([source, cause]);
  const at = auras.map(key).indexOf(key(ended));
  return auras.filter((_, index) => index !== at);
}

/** @type {{[Kind in keyof Payloads]?: EventRule<Payloads[Kind]>}} */
const EVENT_RULES = {
  attack: { caption: ({ taunted }) => (taunted ? localize("taunt", "도발") : "") },
  damage: {
    caption: ({ capped, executed }) => {
      if (executed) return localize("executed", "처형");
      return capped === "0" ? "" : localize("capped", "피해 상한");
    },
    major: ({ executed }) => executed,
  },
  dodge: { caption: () => localize("dodged", "회피") },
  energy: { change: ({ energy, free_casts }, { pool }) => ({ pool: pool && { ...pool, energy, free_casts } }) },
  aura: {
    change: ({ ended }, target, event) => ({
      auras: ended ? otherAuras(target, event) : [...(target.auras || []), event],
    }),
  },
  shield_ended: { change: () => ({ timed_shield: 0 }) },
  shields_stripped: {
    change: () => ({ lasting_shield: 0, timed_shield: 0 }),
    caption: ({ amount }) => (amount ? localize("stripped", "보호막 제거") : ""),
  },
  status_gained: {
    change: (gained, target) => ({
      statuses: [...otherStatuses(target, gained), gained].sort((a, b) => (a.status < b.status ? -1 : 1)),
    }),
  },
  status_ended: {
    change: (ended, target) => ({ statuses: otherStatuses(target, ended) }),
    caption: ({ dispelled }) => (dispelled ? localize("dispelled", "해제") : ""),
  },
  stat_change: { change: ({ after }) => ({ stats: after }) },
  summon: { ring: "heal", major: always },
  reposition: { change: ({ lane, place }) => ({ lane, place }), ring: "heal" },
  freeze: { ring: "ice" },
  ward: { ring: "skill", caption: ({ blocked }) => (blocked ? localize("blocked", "막음") : "") },
  order: { major: ({ verdict }) => verdict !== "ORDER_VERDICT_KEPT_UP" },
  revive: { ring: "heal", major: always },
  death: {
    change: () => ({
      dead: true, stats: undefined, statuses: [], pool: undefined, auras: undefined,
      ...Object.fromEntries(UNIT_FIELDS.map((field) => [field, 0])),
    }),
    ring: "death",
    major: always,
  },
  end: { major: always },
};

/**
 * Returns the member of `event` that is particular to its kind, and the rule for that kind.
 * @param {BattleEvent} event
 * @returns {{payload: any, rule: EventRule<any>}}
 */
export function unpackEvent(event) {
  const kind = /** @type {keyof Payloads} */ (Object.keys(event).find((field) => !COMMON_FIELDS.includes(field)));
  return { payload: event[kind], rule: EVENT_RULES[kind] || {} };
}

/**
 * Returns a copy of `target` as `event` leaves it, or `target` itself if the event sets none of its fields.
 * @param {Unit} target
 * @param {BattleEvent} event
 * @returns {Unit}
 */
export function unitAfter(target, event) {
  const { payload, rule } = unpackEvent(event);
  const fields = UNIT_FIELDS.filter((field) => field in payload);
  if (fields.length === 0 && !rule.change) return target;
  const given = Object.fromEntries(fields.map((field) => [field, payload[field]]));
  return { ...target, ...given, ...(rule.change && rule.change(payload, target, event)) };
}
