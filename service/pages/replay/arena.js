// Shows both sides' lanes with a card for each unit, and the details of the unit that the user has chosen.

import { find, localize, make, setText, sideClass } from "../dom.js";
import { Card } from "./card.js";
import { equipmentOf } from "./decks.js";
import { laneName } from "./names.js";
import { unitText } from "./text.js";
import { FIRST_UNIT, LANES, SIDES } from "./units.js";

/** A lane gets more rows of cards only when the field would otherwise need more columns than this. */
const COMFORTABLE_COLUMNS = 6;

export class Arena {
  /**
   * @param {import("./player.js").Player} player
   * @param {import("./filter.js").Filter} filter
   * @param {import("./names.js").Names} names
   * @param {import("./types.js").Inputs} inputs
   */
  constructor(player, filter, names, inputs) {
    this.player = player;
    this.filter = filter;
    this.names = names;
    const { laneSizes, allUnits, deathOf, mostChips } = player.timeline;
    this.lanes = layOutLanes(laneSizes);
    this.inspector = find("#inspector");
    this.cards = allUnits.map((unit) => {
      const card = new Card(unit, { equipment: equipmentOf(inputs, unit), death: deathOf.get(unit.id) }, names);
      card.slot.style.setProperty("--chip-rows", String(Math.ceil((mostChips.get(unit.id) || 0) / 2)));
      card.button.addEventListener("click", () => filter.choose(filter.chosen === unit.id ? 0 : unit.id));
      return card;
    });
  }

  draw() {
    const { units, time, latest, playing } = this.player;
    const focused = document.activeElement;
    const line = [...units].sort((a, b) => a.place - b.place);
    for (const [key, lane] of this.lanes) {
      const members = line.filter((unit) => unit.side + unit.lane === key);
      const slots = members.map(({ id }) => this.cards[id - FIRST_UNIT].slot);
      const same = slots.length === lane.children.length && slots.every((slot, index) => slot === lane.children[index]);
      if (!same) lane.replaceChildren(...slots);
    }
    // A card that is moved loses the focus.
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
    const involved = latest && !playing ? [latest.source, latest.target] : [];
    units.forEach((unit, index) => {
      const card = this.cards[index];
      card.draw(unit, time);
      card.button.classList.toggle("involved", involved.includes(unit.id));
      card.button.setAttribute("aria-pressed", String(unit.id === this.filter.chosen));
    });
    setText(this.inspector, this.inspectorText());
  }

  /** @private */
  inspectorText() {
    const { chosen } = this.filter;
    const [unit, card] = [this.player.units[chosen - FIRST_UNIT], this.cards[chosen - FIRST_UNIT]];
    if (unit) return unitText(unit, card.facts, this.names);
    if (card) return `${this.names.owner(chosen).name} · ${localize("not summoned yet", "아직 소환되지 않음")}`;
    return localize("Choose a unit to see its equipment and stats, and to list only its events.",
      "기물을 선택하면 장비와 스탯, 그리고 그 기물의 이벤트만 볼 수 있습니다.");
  }

  /**
   * Returns the bounds of a unit's card in the window, or undefined for a banner.
   * @param {number} id
   */
  boxOf(id) {
    const card = this.cards[id - FIRST_UNIT];
    return card ? card.slot.getBoundingClientRect() : undefined;
  }
}

/**
 * Returns the number of cards in a full column.
 * @param {number[]} laneSizes
 */
function rowsFor(laneSizes) {
  const columns = (/** @type {number} */ rows) => laneSizes.reduce((sum, size) => sum + Math.ceil(size / rows), 0);
  const rows = [4, 5, 6, 7].find((count) => columns(count) <= COMFORTABLE_COLUMNS) || 8;
  return Math.min(rows, Math.max(1, ...laneSizes));
}

/**
 * Gives each lane room for the most units that it ever holds, so that a summon resizes nothing.
 * @param {Map<string, number>} laneSizes
 * @returns {Map<string, HTMLElement>} The result maps side + lane to the element that holds its cards.
 */
function layOutLanes(laneSizes) {
  const rows = rowsFor([...laneSizes.values()]);
  find("#viewer").style.setProperty("--rows", String(rows));
  const lanes = new Map();
  for (const side of SIDES) {
    const army = make("div", `army ${sideClass(side)}`);
    let armyColumns = 0;
    for (const name of LANES) {
      const size = laneSizes.get(side + name) || 0;
      const columns = Math.ceil(size / rows);
      const units = make("div", "units");
      const lane = make("section", "lane", make("h3", "", laneName(name)), units);
      lane.style.setProperty("--rows", String(Math.min(size, rows)));
      lane.style.setProperty("--columns", String(columns));
      lanes.set(side + name, units);
      army.append(lane);
      armyColumns += Math.max(columns, 0.3);
    }
    army.style.setProperty("--columns", String(armyColumns));
    find("#arena").append(army);
  }
  return lanes;
}
