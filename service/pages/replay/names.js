// Formats numbers, and names units and catalog entries in English or Korean.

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
const NUMBER_FORMAT = new Intl.NumberFormat("en");

/** @param {number | string} number */
export const formatNumber = (number) => NUMBER_FORMAT.format(Number(number));

/** @param {number} ms */
export const formatSeconds = (ms) => `${ms / 1000}\u00a0s`;

/** @param {string} id */
export const idText = (id) => id.replace(/_/g, " ");

/**
 * Turns "LANE_FRONT" into "front", and "SIDE_A" into "a". A value that this release does not know arrives as a number.
 * @param {string | number} value
 */
export const enumText = (value) => String(value).replace(/^.*_/, "").toLowerCase();

/** @param {string} side */
const sideLetter = (side) => enumText(side).toUpperCase();

/** @param {string} side */
export const sideName = (side) => `Side ${sideLetter(side)}`;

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
    this.korean = document.documentElement.lang === "ko" || navigator.language.startsWith("ko");
  }

  /** @param {{name: string, name_ko: string}} named */
  localized({ name, name_ko }) {
    return (this.korean && name_ko) || name;
  }

  /** @param {import("./types.js").Unit} unit */
  unit(unit) {
    return this.localized(unit) || "Custom unit";
  }

  /**
   * Returns the side and the name of the unit or banner that has this id.
   * @param {number} id
   */
  owner(id) {
    const unit = this.allUnits[id - FIRST_UNIT];
    if (unit) return { side: unit.side, name: `${unitTag(unit)} ${this.unit(unit)}` };
    const side = SIDES[id - 1];
    return { side, name: side ? sideName(side) : "Nobody" };
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  entry(kind, id) {
    const entry = (this.catalog[CATALOG_LISTS[kind]] || []).find((candidate) => candidate.id === id);
    return (entry && this.localized(entry)) || idText(id);
  }
}
