// Both sides' lanes with a card for each unit, and the details of the unit that was last chosen.

import { Card } from "./card.js";
import { find, make, setText, sideClass } from "../dom.js";
import { enumWord } from "./names.js";
import { FIRST_UNIT, LANES, SIDES } from "./units.js";
import { unitWords } from "./words.js";

export class Arena {
  /**
   * @param {import("./player.js").Player} player
   * @param {import("./names.js").Names} names
   */
  constructor(player, names) {
    this.player = player;
    this.names = names;
    this.lanes = layOutLanes(player.timeline.crowds);
    this.inspector = find("#inspector");
    /** An index in the units, or -1. */
    this.chosen = -1;
    this.cards = player.timeline.cast.map((unit, index) => {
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
    setText(this.inspector, chosen ? unitWords(chosen, this.names) : "Choose a unit to follow its stats.");
  }

  /**
   * Where a unit is in the window. Nothing for a banner.
   * @param {number} id
   */
  boxOf(id) {
    const card = this.cards[id - FIRST_UNIT];
    return card ? card.slot.getBoundingClientRect() : undefined;
  }
}

/**
 * Gives each lane room for the most units that it ever holds, so that a summon resizes nothing.
 * @param {Map<string, number>} crowds
 * @returns {Map<string, HTMLElement>} Where the cards go, by side + lane.
 */
function layOutLanes(crowds) {
  const most = Math.max(1, ...crowds.values());
  const rows = most > 8 && most <= 12 ? 6 : Math.min(most, 8);
  find("#viewer").style.setProperty("--rows", String(rows));
  const lanes = new Map();
  for (const side of SIDES) {
    const army = make("div", `army ${sideClass(side)}`);
    let armyColumns = 0;
    for (const name of LANES) {
      const crowd = crowds.get(side + name) || 0;
      const columns = Math.ceil(crowd / rows);
      const units = make("div", "units");
      const lane = make("section", "lane", make("h3", "", enumWord(name)), units);
      lane.style.setProperty("--rows", String(Math.min(crowd, rows)));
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
