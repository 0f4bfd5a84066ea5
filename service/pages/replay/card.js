// One unit on the field.

import { find, make, percent, setText } from "../dom.js";
import { figure, spaced, unitTag } from "./names.js";
import { sigilPath } from "./sigil.js";
import { starWords, unitWords } from "./words.js";

export class Card {
  /** @param {import("./types.js").Unit} unit */
  constructor(unit) {
    const template = /** @type {HTMLTemplateElement} */ (find("#card"));
    this.slot = make("div", "slot", template.content.cloneNode(true));
    this.button = find(".card", this.slot);
    this.button.id = `unit-${unit.id}`;
    this.button.classList.toggle("summoned", unit.summoner !== 0);
    this.part("path").setAttribute("d", sigilPath(unit.unit || unit.name));
    setText(this.part(".tag"), unitTag(unit));
    setText(this.part(".stars"), starWords(unit));
    /** @type {unknown[]} What it was last drawn from. */
    this.drawn = [];
  }

  /**
   * @param {import("./types.js").Unit} unit
   * @param {number} time
   * @param {import("./names.js").Names} names
   */
  draw(unit, time, names) {
    const hold = holdWord(unit, time);
    const inputs = [unit, hold, names.korean];
    if (inputs.every((input, index) => input === this.drawn[index])) return;
    this.drawn = inputs;

    this.button.title = unitWords(unit, names);
    this.button.classList.toggle("dead", unit.dead);
    this.button.classList.toggle("held", unit.attacks_held_until_ms > time);
    setText(this.part(".name"), names.unit(unit));

    const shield = unit.lasting_shield + unit.timed_shield;
    const maxHp = unit.stats ? unit.stats.max_hp : 0;
    // A shield that passes max HP squeezes the bar.
    const full = Math.max(maxHp, unit.hp + shield, 1);
    this.part(".hp").style.width = percent(unit.hp / full);
    Object.assign(this.part(".shield").style, { left: percent(unit.hp / full), width: percent(shield / full) });
    setText(this.part(".hp-left"), unit.dead ? "✕ dead" : figure(unit.hp));
    setText(this.part(".hp-max"), unit.dead ? "" : `/${figure(maxHp)}`);
    setText(this.part(".shield-left"), shield ? `◆${figure(shield)}` : "");

    const chips = unit.statuses.map(({ status, stacks }) => chip("status", spaced(status), stacks));
    if (unit.wards > 0) chips.unshift(chip("ward", "ward", unit.wards));
    if (hold) chips.unshift(chip("hold", hold, 1));
    this.part(".chips").replaceChildren(...chips);
  }

  /**
   * @private
   * @param {string} selector
   */
  part(selector) {
    return find(selector, this.button);
  }
}

/**
 * @param {import("./types.js").Unit} unit
 * @param {number} time
 */
function holdWord(unit, time) {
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
