// The types of the parts of a replay that the viewer reads; events.js has the events. The replay is proto3 JSON with
// its default values, so a 64-bit number is a string. proto/lanesim/v1/replay.proto says what each field means.

/**
 * @typedef {{max_hp: number, attack: number, interval_ms: number, defense: number}} Stats
 * @typedef {{status: string, stacks: number, until_ms: number}} CarriedStatus
 * @typedef {{via: string, kind: string, entry: string, ability: string}} Cause
 * @typedef {{energy: number, max_energy: number, free_casts: number}} Pool
 * @typedef {{
 *   id: string, effects: {action: string, status: string}[], aura: boolean, passive?: Record<string, number>,
 * }} Ability
 * @typedef {{
 *   id: string, name: string, name_ko: string, rarity?: string, max_copies?: number, abilities: Ability[],
 * }} Entry
 * @typedef {{id: string, modifiers?: Record<string, number>, tick?: {heal: number}}} Status
 * @typedef {"units" | "equipment" | "artifacts" | "synergies" | "terrain" | "orders" | "perks"} EntryList
 * @typedef {{order: string, lane: string, at_ms: number, when: string, threshold: number}} DeckOrder
 * @typedef {{index: number, lane: string, verdict: string, reason: string, supply: number}} OrderNews
 * @typedef {{weapon: string, armor: string, accessory: string}} Placement
 * @typedef {{
 *   name: string, front: Placement[], mid: Placement[], back: Placement[], artifacts: string[],
 *   perks: {perk: string, level: number}[], orders: DeckOrder[], without_synergies: string[],
 * }} Deck
 */

/**
 * A replay's states have no `auras`. The viewer keeps there the event that began each aura that reaches the unit.
 * @typedef {Readonly<{
 *   id: number, side: string, number: number, unit: string, name: string, name_ko: string, stars: number,
 *   summoner: number, lane: string, place: number, hp: number, dead: boolean, stats?: Stats,
 *   statuses: CarriedStatus[], wards: number, lasting_shield: number, timed_shield: number,
 *   attacks_held_until_ms: number, skills_held_until_ms: number, pool?: Pool,
 *   auras?: import("./events.js").BattleEvent[],
 * }>} Unit
 */

/**
 * @typedef {object} Inputs
 * @property {Deck} [deck_a]
 * @property {Deck} [deck_b]
 * @property {{terrain: string[]}} [rules]
 * @property {string} seed
 * @property {Partial<Record<EntryList, Entry[]>> & {statuses?: Status[], order_rules?: {supply: number}}} [catalog]
 */

/**
 * @typedef {object} Replay
 * @property {number} format_version
 * @property {number} rules_version
 * @property {string} catalog_version
 * @property {Inputs} inputs
 * @property {{units: Unit[]}} initial_state
 * @property {import("./events.js").BattleEvent[]} events
 */

export {};
