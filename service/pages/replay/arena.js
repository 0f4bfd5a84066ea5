// Shows both sides' lanes with a card for each unit, and the details of the unit that the user has chosen.

import { find, make, setText, sideClass } from "../dom.js";
import { Card } from "./card.js";
import { enumText } from "./names.js";
import { unitText } from "./text.js";
import { FIRST_UNIT, LANES, SIDES } from "./units.js";

export class Arena {
  /**
   * @param {import("./player.js").Player} player
   * @param {import("./names.js").Names} names
   */
  constructor(player, names) {
    this.player = player;
    this.names = names;
    this.lanes = layOutLanes(player.timeline.laneSizes);
    this.inspector = find("#inspector");
    /** This is the chosen unit's index in the list of units, or -1 if none is chosen. */
    this.chosen = -1;
    this.cards = player.timeline.allUnits.map((unit, index) => {
      const card = new Card(unit);
      card.button.addEventListener("click", () => {
        this.chosen = this.chosen === index ? -1 : index;
        player.onChange();
      });
      return card;
    });
  }

  draw() {
    const { units, time, latest, playing } = this.player;
    const line = [...units].sort((a, b) => a.place - b.place);
    for (const [key, lane] of this.lanes) {
      const members = line.filter((unit) => unit.side + unit.lane === key);
      const slots = members.map(({ id }) => this.cards[id - FIRST_UNIT].slot);
      const same = slots.length === lane.children.length && slots.every((slot, index) => slot === lane.children[index]);
      if (!same) lane.replaceChildren(...slots);
    }
    const involved = latest && !playing ? [latest.source, latest.target] : [];
    units.forEach((unit, index) => {
      const card = this.cards[index];
      card.draw(unit, time, this.names);
      card.button.classList.toggle("involved", involved.includes(unit.id));
      card.button.setAttribute("aria-pressed", String(index === this.chosen));
    });
    const chosen = units[this.chosen];
    this.inspector.classList.toggle("following", Boolean(chosen));
    setText(this.inspector, chosen ? unitText(chosen, this.names) : "Choose a unit to follow its stats.");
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
 * Gives each lane room for the most units that it ever holds, so that a summon resizes nothing.
 * @param {Map<string, number>} laneSizes
 * @returns {Map<string, HTMLElement>} The result maps side + lane to the element that holds its cards.
 */
function layOutLanes(laneSizes) {
  const most = Math.max(1, ...laneSizes.values());
  const rows = most > 8 && most <= 12 ? 6 : Math.min(most, 8);
  find("#viewer").style.setProperty("--rows", String(rows));
  const lanes = new Map();
  for (const side of SIDES) {
    const army = make("div", `army ${sideClass(side)}`);
    let armyColumns = 0;
    for (const name of LANES) {
      const size = laneSizes.get(side + name) || 0;
      const columns = Math.ceil(size / rows);
      const units = make("div", "units");
      const lane = make("section", "lane", make("h3", "", enumText(name)), units);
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
