// Lists each deck's units below the viewer, with their equipment in full and how each one's battle ended.

import { find, localize, make, sideClass } from "../dom.js";
import { deckOf, equipmentOf } from "./decks.js";
import { entryLabel } from "./marks.js";
import { sideName, unitTag } from "./names.js";
import { deathText, starsText } from "./text.js";
import { SIDES } from "./units.js";

/**
 * Returns the function that redraws both lists.
 * @param {import("./timeline.js").Timeline} timeline
 * @param {import("./names.js").Names} names
 * @param {import("./types.js").Inputs} inputs
 */
export function createRosters(timeline, names, inputs) {
  /** @param {import("./types.js").Unit} unit */
  function unitRow(unit) {
    const name = entryLabel(unit.side, "ENTRY_KIND_UNIT", unit.unit, names.unit(unit));
    const items = equipmentOf(inputs, unit)
      .map((id) => entryLabel(unit.side, "ENTRY_KIND_EQUIPMENT", id, names.item(id)));
    const death = timeline.deathOf.get(unit.id);
    return make("li", "",
      make("p", "who", make("b", "tag", unitTag(unit)), " ", name, " ", make("span", "stars", starsText(unit))),
      make("p", "items", ...items),
      make("p", "fate", death ? deathText(death, names) : localize("survives", "생존")));
  }

  /** @param {string} side */
  function roster(side) {
    const placed = timeline.allUnits.filter((unit) => unit.side === side && !unit.summoner);
    const heading = make("h2", "", make("b", "tag", sideName(side)), " ", make("bdi", "", deckOf(inputs, side).name));
    return make("div", `panel ${sideClass(side)}`, heading, make("ul", "", ...placed.map(unitRow)));
  }

  return names.onSwitch(() => find("#rosters").replaceChildren(...SIDES.map(roster)));
}
