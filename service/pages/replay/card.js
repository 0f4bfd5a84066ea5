// The card that shows one unit's name, HP, shields and statuses.

import { find, make, percent, setText } from "../dom.js";
import { iconPath } from "./icon.js";
import { formatNumber, idText, unitTag } from "./names.js";
import { starsText, unitText } from "./text.js";

export class Card {
  /** @param {import("./types.js").Unit} unit */
  constructor(unit) {
    const template = /** @type {HTMLTemplateElement} */ (find("#card"));
    this.slot = make("div", "slot", template.content.cloneNode(true));
    this.button = find(".card", this.slot);
    this.button.id = `unit-${unit.id}`;
    this.button.classList.toggle("summoned", unit.summoner !== 0);
    this.part = (/** @type {string} */ selector) => find(selector, this.button);
    this.part("path").setAttribute("d", iconPath(unit.unit || unit.name));
    setText(this.part(".tag"), unitTag(unit));
    setText(this.part(".stars"), starsText(unit));
    /** @type {unknown[]} The card is redrawn only when these inputs change. */
    this.drawn = [];
  }

  /**
   * @param {import("./types.js").Unit} unit
   * @param {number} time
   * @param {import("./names.js").Names} names
   */
  draw(unit, time, names) {
    const hold = holdText(unit, time);
    const inputs = [unit, hold, names.korean];
    if (inputs.every((input, index) => input === this.drawn[index])) return;
    this.drawn = inputs;

    this.button.title = unitText(unit, names);
    this.button.classList.toggle("dead", unit.dead);
    this.button.classList.toggle("held", unit.attacks_held_until_ms > time);
    setText(this.part(".name"), names.unit(unit));

    const shield = unit.lasting_shield + unit.timed_shield;
    const maxHp = unit.stats ? unit.stats.max_hp : 0;
    // When HP and shields together exceed max HP, the bar is scaled to hold both.
    const full = Math.max(maxHp, unit.hp + shield, 1);
    this.part(".hp").style.width = percent(unit.hp / full);
    Object.assign(this.part(".shield").style, { left: percent(unit.hp / full), width: percent(shield / full) });
    setText(this.part(".hp-left"), unit.dead ? "✕ dead" : formatNumber(unit.hp));
    setText(this.part(".hp-max"), unit.dead ? "" : `/${formatNumber(maxHp)}`);
    setText(this.part(".shield-left"), shield ? `◆${formatNumber(shield)}` : "");

    const chips = unit.statuses.map(({ status, stacks }) => chip("status", idText(status), stacks));
    if (unit.wards > 0) chips.unshift(chip("ward", "ward", unit.wards));
    if (hold) chips.unshift(chip("hold", hold, 1));
    this.part(".chips").replaceChildren(...chips);
  }
}

/**
 * @param {import("./types.js").Unit} unit
 * @param {number} time
 */
function holdText(unit, time) {
  const skillsHeld = unit.skills_held_until_ms > time;
  if (unit.attacks_held_until_ms > time) return skillsHeld ? "stopped" : "frozen";
  return skillsHeld ? "skills held" : "";
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {number} stacks
 */
function chip(kind, text, stacks) {
  return make("span", `chip ${kind}`, make("span", "", text), make("b", "", stacks > 1 ? `×${stacks}` : ""));
}
