// What units, catalog entries and numbers are called.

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
const GROUPED = new Intl.NumberFormat("en");

/** @param {number | string} number */
export const figure = (number) => GROUPED.format(Number(number));

/** @param {number} ms */
export const seconds = (ms) => `${ms / 1000}\u00a0s`;

/** @param {string} id */
export const spaced = (id) => id.replace(/_/g, " ");

/**
 * "LANE_FRONT" gives "front", and "SIDE_A" "a". A value that this release does not know is a number.
 * @param {string | number} value
 */
export const enumWord = (value) => String(value).replace(/^.*_/, "").toLowerCase();

/** @param {string} side */
export const sideLetter = (side) => enumWord(side).toUpperCase();

/**
 * "A1" for the first unit of side A.
 * @param {import("./types.js").Unit} unit
 */
export const unitTag = (unit) => `${sideLetter(unit.side)}${unit.number + 1}`;

export class Names {
  /**
   * @param {import("./types.js").Inputs} inputs
   * @param {import("./types.js").Unit[]} cast
   */
  constructor(inputs, cast) {
    this.catalog = inputs.catalog || {};
    this.cast = cast;
    this.korean = navigator.language.startsWith("ko");
  }

  /** @param {{name: string, name_ko: string}} named */
  of({ name, name_ko }) {
    return (this.korean && name_ko) || name;
  }

  /** @param {import("./types.js").Unit} unit */
  unit(unit) {
    return this.of(unit) || "Custom unit";
  }

  /**
   * A unit or a banner.
   * @param {number} id
   */
  owner(id) {
    const unit = this.cast[id - FIRST_UNIT];
    if (unit) return { side: unit.side, name: `${unitTag(unit)} ${this.unit(unit)}` };
    const side = SIDES[id - 1];
    return { side, name: side ? `Side ${sideLetter(side)}` : "Nobody" };
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  entry(kind, id) {
    const entry = (this.catalog[CATALOG_LISTS[kind]] || []).find((candidate) => candidate.id === id);
    return (entry && this.of(entry)) || spaced(id);
  }
}
