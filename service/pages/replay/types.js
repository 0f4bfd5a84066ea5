// A replay in proto3 JSON with its defaults, as far as the viewer reads it. proto/lanesim/v1/replay.proto says what
// each field means. A 64-bit number is a string.

/**
 * @typedef {{max_hp: number, attack: number, interval_ms: number, defense: number}} Stats
 * @typedef {{status: string, stacks: number, until_ms: number}} CarriedStatus
 * @typedef {{lasting_shield: number, timed_shield: number}} Shields
 * @typedef {{attacks_held_until_ms: number, skills_held_until_ms: number}} Holds
 * @typedef {{via: string, kind: string, entry: string, ability: string}} Cause
 * @typedef {{outcome: string, end_reason: string, hp_a: string, hp_b: string}} End
 * @typedef {{id: string, name: string, name_ko: string}} Entry
 * @typedef {"units" | "equipment" | "artifacts" | "synergies" | "terrain" | "orders" | "perks"} EntryList
 * @typedef {{order: string, lane: string, at_ms: number, when: string, threshold: number}} DeckOrder
 * @typedef {{index: number, lane: string, verdict: string, reason: string, supply: number}} OrderNews
 * @typedef {{name: string, artifacts: string[], orders: DeckOrder[]}} Deck
 */

/**
 * @typedef {Readonly<Shields & Holds & {
 *   id: number, side: string, number: number, unit: string, name: string, name_ko: string, stars: number,
 *   summoner: number, lane: string, place: number, hp: number, dead: boolean, stats?: Stats,
 *   statuses: CarriedStatus[], wards: number,
 * }>} Unit
 */

/**
 * @typedef {object} BattleEvent
 * @property {number} time_ms
 * @property {number} source
 * @property {number} target
 * @property {Cause} [cause]
 * @property {{power: number, crit: boolean, extra: boolean}} [attack]
 * @property {Shields & {stopped: string, capped: string, absorbed: string, lost: number, hp: number}} [damage]
 * @property {{on: string}} [skill]
 * @property {{gained: number, hp: number}} [heal]
 * @property {Shields & {amount: number, until_ms: number}} [shield]
 * @property {{amount: number}} [shield_ended]
 * @property {CarriedStatus} [status_gained]
 * @property {CarriedStatus} [status_ticked]
 * @property {{status: string, dispelled: boolean}} [status_ended]
 * @property {{before?: Stats, after?: Stats, hp: number}} [stat_change]
 * @property {Unit} [summon]
 * @property {{unit: string}} [summon_refused]
 * @property {{lane: string, place: number}} [reposition]
 * @property {Holds & {duration_ms: number, stops_time: boolean, skills_only: boolean}} [freeze]
 * @property {{}} [mimic]
 * @property {{hp: number}} [revive]
 * @property {{}} [death]
 * @property {End} [end]
 * @property {{amount: number}} [shields_stripped]
 * @property {{wards: number, blocked: boolean}} [ward]
 * @property {OrderNews} [order]
 */

/**
 * @typedef {object} Inputs
 * @property {Deck} [deck_a]
 * @property {Deck} [deck_b]
 * @property {{terrain: string[]}} [rules]
 * @property {string} seed
 * @property {Partial<Record<EntryList, Entry[]>> & {order_rules?: {supply: number}}} [catalog]
 */

/**
 * @typedef {object} Replay
 * @property {number} format_version
 * @property {number} rules_version
 * @property {string} catalog_version
 * @property {Inputs} inputs
 * @property {{units: Unit[]}} initial_state
 * @property {BattleEvent[]} events
 */

export {};
