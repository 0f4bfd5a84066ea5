// Formats numbers, and names units and catalog entries in English or Korean.

import { localize } from "../dom.js";
import { koreanAbilityName, koreanStatusNames } from "./korean.js";
import { FIRST_UNIT, SIDES } from "./units.js";

/** @type {Record<string, import("./types.js").EntryList>} */
const CATALOG_LISTS = {
  ENTRY_KIND_UNIT: "units",
  ENTRY_KIND_EQUIPMENT: "equipment",
  ENTRY_KIND_ARTIFACT: "artifacts",
  ENTRY_KIND_SYNERGY: "synergies",
  ENTRY_KIND_TERRAIN: "terrain",
  ENTRY_KIND_ORDER: "orders",
  ENTRY_KIND_PERK: "perks",
};
/** @type {Record<string, string>} */
const LANE_NAMES = {
  LANE_FRONT: localize("front", "전방"), LANE_MID: localize("mid", "중앙"), LANE_BACK: localize("back", "후방"),
};
/** @type {Record<string, string>} */
const RARITY_NAMES = {
  RARITY_COMMON: localize("common", "일반"), RARITY_RARE: localize("rare", "희귀"),
  RARITY_EPIC: localize("epic", "영웅"), RARITY_LEGENDARY: localize("legendary", "전설"),
};
const NUMBER_FORMAT = new Intl.NumberFormat("en");

/** @param {number | string} number */
export const formatNumber = (number) => NUMBER_FORMAT.format(Number(number));

/** @param {number} ms */
export const formatSeconds = (ms) => `${ms / 1000}${localize("\u00a0s", "초")}`;

/**
 * @param {string} part
 * @param {string} whole
 */
export const fractionText = (part, whole) => `${part} ${localize("of", "/")} ${whole}`;

/** @param {string} lane */
export const laneName = (lane) => LANE_NAMES[lane];

/** @param {string} id */
const idText = (id) => id.replace(/_/g, " ");

/**
 * Turns "LANE_FRONT" into "front", and "SIDE_A" into "a". A value that this release does not know arrives as a number.
 * @param {string | number} value
 */
export const enumText = (value) => String(value).replace(/^.*_/, "").toLowerCase();

/** @param {string} side */
const sideLetter = (side) => enumText(side).toUpperCase();

/** @param {string} side */
export const sideName = (side) => localize(`Side ${sideLetter(side)}`, `${sideLetter(side)} 진영`);

/**
 * Returns a unit's short label, such as "A1" for the first unit of side A.
 * @param {import("./types.js").Unit} unit
 */
export const unitTag = (unit) => `${sideLetter(unit.side)}${unit.number + 1}`;

export class Names {
  /**
   * @param {import("./types.js").Inputs} inputs
   * @param {import("./types.js").Unit[]} allUnits
   */
  constructor(inputs, allUnits) {
    this.catalog = inputs.catalog || {};
    this.allUnits = allUnits;
    this.koreanStatuses = koreanStatusNames(this.catalog.statuses || []);
    /** The user can switch the names' language, whatever the page's is. */
    this.korean = localize(navigator.language, "ko").startsWith("ko");
  }

  /**
   * Returns a function that calls `draw` the first time, and afterwards only if the names' language has changed.
   * @param {() => void} draw
   */
  onSwitch(draw) {
    /** @type {boolean | undefined} */
    let drawn;
    return () => {
      if (drawn !== this.korean) draw();
      drawn = this.korean;
    };
  }

  /** @param {{name: string, name_ko: string}} named */
  localized({ name, name_ko }) {
    return (this.korean && name_ko) || name;
  }

  /** @param {import("./types.js").Unit} unit */
  unit(unit) {
    return this.localized(unit) || localize("Custom unit", "사용자 기물");
  }

  /**
   * Returns the side and the name of the unit or banner that has this id.
   * @param {number} id
   */
  owner(id) {
    const unit = this.allUnits[id - FIRST_UNIT];
    if (unit) return { side: unit.side, name: `${unitTag(unit)} ${this.unit(unit)}` };
    const side = SIDES[id - 1];
    return { side, name: side ? sideName(side) : localize("Nobody", "알 수 없음") };
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  entry(kind, id) {
    if (kind === "ENTRY_KIND_STATUS") return this.status(id);
    const entry = this.lookUp(kind, id);
    return (entry && this.localized(entry)) || idText(id);
  }

  /**
   * Names a piece of equipment with its rarity, since several share a name.
   * @param {string} id
   */
  item(id) {
    const { rarity = "" } = this.lookUp("ENTRY_KIND_EQUIPMENT", id) || {};
    return this.entry("ENTRY_KIND_EQUIPMENT", id) + (rarity in RARITY_NAMES ? ` (${RARITY_NAMES[rarity]})` : "");
  }

  /**
   * Returns how many copies of an artifact count in one deck.
   * @param {string} id
   */
  copiesThatCount(id) {
    const { max_copies = 0 } = this.lookUp("ENTRY_KIND_ARTIFACT", id) || {};
    return max_copies || Infinity;
  }

  /** @param {string} id */
  status(id) {
    return (this.korean && this.koreanStatuses.get(id)) || idText(id);
  }

  /**
   * Names one of a unit's own abilities.
   * @param {string} unitId
   * @param {string} id
   */
  ability(unitId, id) {
    if (!this.korean) return idText(id);
    const unit = this.lookUp("ENTRY_KIND_UNIT", unitId);
    const ability = unit && unit.abilities.find((candidate) => candidate.id === id);
    return koreanAbilityName(ability, (status) => this.status(status));
  }

  /**
   * @private
   * @param {string} kind
   * @param {string} id
   */
  lookUp(kind, id) {
    return (this.catalog[CATALOG_LISTS[kind]] || []).find((entry) => entry.id === id);
  }
}
