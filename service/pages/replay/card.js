// The card that shows one unit's name, HP, shields, energy, statuses, auras and equipment, and its killer once it is
// dead.

import { find, localize, make, percent, setText } from "../dom.js";
import { iconPath } from "./icon.js";
import { entryLabel, isMarked } from "./marks.js";
import { formatNumber, unitTag } from "./names.js";
import { causeText, energyText, killerText, starsText, unitText } from "./text.js";

/**
 * What is known of a unit from the whole battle, and is not in its state.
 * @typedef {{equipment: string[], death?: import("./events.js").BattleEvent}} UnitFacts
 */

const ITEM = "ENTRY_KIND_EQUIPMENT";

export class Card {
  /**
   * @param {import("./types.js").Unit} unit
   * @param {UnitFacts} facts
   * @param {import("./names.js").Names} names
   */
  constructor(unit, facts, names) {
    this.facts = facts;
    this.names = names;
    const template = /** @type {HTMLTemplateElement} */ (find("#card"));
    this.slot = make("div", "slot", template.content.cloneNode(true));
    this.button = find(".card", this.slot);
    this.button.id = `unit-${unit.id}`;
    this.button.classList.toggle("summoned", unit.summoner !== 0);
    const holdsMark = facts.equipment.some((id) => isMarked(unit.side, ITEM, id));
    this.button.classList.toggle("marked", holdsMark || isMarked(unit.side, "ENTRY_KIND_UNIT", unit.unit));
    this.part = (/** @type {string} */ selector) => find(selector, this.button);
    this.part("path").setAttribute("d", iconPath(unit.unit || unit.name));
    setText(this.part(".tag"), unitTag(unit));
    setText(this.part(".stars"), starsText(unit));
    this.drawNames = names.onSwitch(() => {
      setText(this.part(".name"), names.unit(unit));
      const items = facts.equipment.map((id) => entryLabel(unit.side, ITEM, id, names.entry(ITEM, id)));
      this.part(".gear").replaceChildren(...items);
    });
    /** @type {unknown[]} The card is redrawn only when these inputs change. */
    this.drawn = [];
  }

  /**
   * @param {import("./types.js").Unit} unit
   * @param {number} time
   */
  draw(unit, time) {
    const hold = holdText(unit, time);
    const inputs = [unit, hold, this.names.korean];
    if (inputs.every((input, index) => input === this.drawn[index])) return;
    this.drawn = inputs;

    this.button.title = unitText(unit, this.facts, this.names);
    this.button.classList.toggle("dead", unit.dead);
    this.button.classList.toggle("held", unit.attacks_held_until_ms > time);
    this.drawNames();
    this.drawHp(unit);
    this.drawEnergy(unit);
    this.part(".chips").replaceChildren(...this.chips(unit, hold));
  }

  /**
   * @private
   * @param {import("./types.js").Unit} unit
   */
  drawHp(unit) {
    const shield = unit.lasting_shield + unit.timed_shield;
    const maxHp = unit.stats ? unit.stats.max_hp : 0;
    // When HP and shields together exceed max HP, the bar is scaled to hold both.
    const full = Math.max(maxHp, unit.hp + shield, 1);
    this.part(".hp").style.width = percent(unit.hp / full);
    Object.assign(this.part(".shield").style, { left: percent(unit.hp / full), width: percent(shield / full) });
    setText(this.part(".hp-left"), unit.dead ? localize("✕ dead", "✕ 사망") : formatNumber(unit.hp));
    setText(this.part(".hp-max"), unit.dead ? "" : `/${formatNumber(maxHp)}`);
    setText(this.part(".shield-left"), shield ? `◆${formatNumber(shield)}` : "");
  }

  /**
   * @private
   * @param {import("./types.js").Unit} unit
   */
  drawEnergy({ pool }) {
    const bar = this.part(".pool");
    bar.hidden = !pool;
    setText(this.part(".energy-left"), pool ? `●${formatNumber(pool.energy)}` : "");
    if (!pool) return;
    bar.setAttribute("aria-label", energyText(pool));
    this.part(".energy").style.width = percent(pool.energy / pool.max_energy);
  }

  /**
   * @private
   * @param {import("./types.js").Unit} unit
   * @param {string} hold
   */
  chips(unit, hold) {
    const { names, facts } = this;
    if (unit.dead && facts.death) return [make("span", "killer", killerText(facts.death, names))];
    const chips = unit.statuses.map(({ status, stacks }) => chip("status", names.status(status), stacks));
    const auras = (unit.auras || []).map((began) => causeText(began, names));
    for (const name of new Set(auras)) chips.push(chip("aura", name, auras.filter((each) => each === name).length));
    const freeCasts = unit.pool ? unit.pool.free_casts : 0;
    if (freeCasts > 0) chips.unshift(chip("free", localize("free cast", "무료 시전"), freeCasts));
    if (unit.wards > 0) chips.unshift(chip("ward", localize("ward", "결계"), unit.wards));
    if (hold) chips.unshift(chip("hold", hold, 1));
    return chips;
  }
}

/**
 * @param {import("./types.js").Unit} unit
 * @param {number} time
 */
function holdText(unit, time) {
  const skillsHeld = unit.skills_held_until_ms > time;
  if (unit.attacks_held_until_ms > time) return skillsHeld ? localize("stopped", "정지") : localize("frozen", "빙결");
  return skillsHeld ? localize("skills held", "스킬 봉인") : "";
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {number} stacks
 */
function chip(kind, text, stacks) {
  return make("span", `chip ${kind}`, make("span", "", text), make("b", "", stacks > 1 ? `×${stacks}` : ""));
}
