// What has just happened, painted over the field: an arrow for each attack, rings, and rising numbers.

import { find, sideClass } from "../dom.js";
import { figure } from "./names.js";
import { SIDES } from "./units.js";
import { skillWords } from "./words.js";

/** How long each lasts, in the battle's time. */
const ARROW_MS = 400;
const LABEL_MS = 700;
/** More than these at once could not be read. */
const MOST_EVENTS = 160;
/** From this height, card.css puts the sigil on top. */
const TALL_CARD = 105;
const INKS = { damage: "#ffffff", heal: "#6ff0c0", skill: "#f3ec8a", ice: "#c9f1ff", death: "#ff7a9c" };

/** @typedef {{owner: number, kind: "damage" | "heal" | "skill", time: number, amount: number, text: string}} Label */

export class Effects {
  /**
   * @param {import("./player.js").Player} player
   * @param {import("./names.js").Names} names
   * @param {import("./arena.js").Arena} arena
   */
  constructor(player, names, arena) {
    this.player = player;
    this.names = names;
    this.arena = arena;
    this.canvas = /** @type {HTMLCanvasElement} */ (find("#effects"));
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.font = getComputedStyle(document.body).fontFamily;
    this.still = matchMedia("(prefers-reduced-motion: reduce)");
    this.sideInks = new Map(SIDES.map((side) => [side, inkOf(side)]));
  }

  draw() {
    this.clear();
    const { timeline, count, time, ended } = this.player;
    if (ended) return;
    const recent = timeline.events.slice(Math.max(timeline.countAt(time - LABEL_MS), count - MOST_EVENTS), count);
    for (const event of recent) {
      const age = time - event.time_ms;
      if (event.attack && age < ARROW_MS) this.arrow(event, event.attack.crit, age / ARROW_MS);
      if (event.death) this.ring(event.target, INKS.death, age / LABEL_MS);
      if (event.freeze) this.ring(event.target, INKS.ice, age / LABEL_MS);
      if (event.ward) this.ring(event.target, INKS.skill, age / LABEL_MS);
      if (event.summon || event.revive || event.reposition) this.ring(event.target, INKS.heal, age / LABEL_MS);
    }
    for (const label of gatherLabels(recent, this.names)) this.label(label, (time - label.time) / LABEL_MS);
  }

  /**
   * Leaves the pen in the window's coordinates.
   * @private
   */
  clear() {
    const box = this.canvas.getBoundingClientRect();
    const scale = devicePixelRatio;
    const size = { width: Math.round(box.width * scale), height: Math.round(box.height * scale) };
    if (this.canvas.width !== size.width || this.canvas.height !== size.height) Object.assign(this.canvas, size);
    this.pen.setTransform(scale, 0, 0, scale, -box.x * scale, -box.y * scale);
    this.pen.clearRect(box.x - 1, box.y - 1, box.width + 2, box.height + 2);
  }

  /**
   * @private
   * @param {import("./types.js").BattleEvent} event
   * @param {boolean} crit
   * @param {number} age From 0 to 1.
   */
  arrow({ source, target }, crit, age) {
    const [from, to] = [this.arena.boxOf(source), this.arena.boxOf(target)];
    if (!from || !to) return;
    // The two sides bend opposite ways, so that an exchange of blows shows as two arrows.
    const [a, b] = [centerOf(from), centerOf(to)];
    const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) * 0.2, y: (a.y + b.y) / 2 - (b.x - a.x) * 0.2 };
    const [start, tip] = [edgeToward(from, bend), edgeToward(to, bend)];
    const { pen } = this;
    pen.save();
    pen.globalAlpha = 1 - age * age;
    const ink = this.sideInks.get(this.names.owner(source).side) || INKS.damage;
    // Faint on the way, so that the cards that it crosses can be read.
    const trail = pen.createLinearGradient(start.x, start.y, tip.x, tip.y);
    ["aa", "44", "55", "ff"].forEach((alpha, stop) => trail.addColorStop(stop / 3, ink + alpha));
    pen.strokeStyle = trail;
    pen.fillStyle = ink;
    pen.lineWidth = crit ? 4 : 2;
    pen.beginPath();
    pen.moveTo(start.x, start.y);
    pen.quadraticCurveTo(bend.x, bend.y, tip.x, tip.y);
    pen.stroke();
    pen.fill(new Path2D(`M${start.x - 3} ${start.y}a3 3 0 1 0 0 -0.1`));
    pen.translate(tip.x, tip.y);
    pen.rotate(Math.atan2(tip.y - bend.y, tip.x - bend.x));
    pen.fill(new Path2D("M5 0l-13 -6l3 6l-3 6z"));
    pen.restore();
  }

  /**
   * @private
   * @param {number} owner
   * @param {string} ink
   * @param {number} age From 0 to 1.
   */
  ring(owner, ink, age) {
    const box = this.arena.boxOf(owner);
    if (!box) return;
    const reach = this.still.matches ? 0 : 8 * age;
    Object.assign(this.pen, { globalAlpha: 1 - age, strokeStyle: ink, lineWidth: 2 });
    this.pen.strokeRect(box.x - reach, box.y - reach, box.width + 2 * reach, box.height + 2 * reach);
  }

  /**
   * @private
   * @param {Label} label
   * @param {number} age From 0 to 1.
   */
  label({ owner, kind, amount, text }, age) {
    const box = this.arena.boxOf(owner);
    if (!box) return;
    const rise = this.still.matches || kind === "skill" ? 0 : 12 * age;
    // Beside the sigil of a tall card, and under the bar of a short one.
    const [right, base] = [box.right - 4, box.height < TALL_CARD ? box.bottom - 4 : box.top + 36];
    const { words, x, y, size, textAlign } = {
      damage: { words: `−${figure(amount)}`, x: right, y: base, size: 15, textAlign: "right" },
      heal: { words: `+${figure(amount)}`, x: right, y: base - 15, size: 12, textAlign: "right" },
      skill: { words: text, x: centerOf(box).x, y: box.top + 3, size: 10, textAlign: "center" },
    }[kind];
    Object.assign(this.pen, {
      globalAlpha: 1 - age ** 4,
      font: `800 ${size}px ${this.font}`,
      textAlign,
      fillStyle: INKS[kind],
      strokeStyle: "#0b0e16",
      lineWidth: 4,
      lineJoin: "round",
    });
    this.pen.strokeText(words, x, y - rise, box.width);
    this.pen.fillText(words, x, y - rise, box.width);
  }
}

/**
 * At most one label of each kind for a unit: its latest skill, and the sums of its damage and its healing.
 * @param {import("./types.js").BattleEvent[]} events
 * @param {import("./names.js").Names} names
 */
function gatherLabels(events, names) {
  /** @type {Map<string, Label>} */
  const labels = new Map();
  for (const event of events) {
    /** @type {(kind: Label["kind"], owner: number, amount: number, text?: string) => void} */
    const add = (kind, owner, amount, text = "") => {
      const earlier = labels.get(kind + owner) || { amount: 0 };
      labels.set(kind + owner, { owner, kind, text, time: event.time_ms, amount: earlier.amount + amount });
    };
    const taken = event.damage ? event.damage.lost + Number(event.damage.absorbed) : 0;
    if (taken > 0) add("damage", event.target, taken);
    if (event.heal && event.heal.gained > 0) add("heal", event.target, event.heal.gained);
    if (event.skill) add("skill", event.source, 0, skillWords(event, names));
    const counter = counterWord(event);
    if (counter) add("skill", event.target, 0, counter);
  }
  return labels.values();
}

/**
 * What to write over the target of an event that no number shows, if anything.
 * @param {import("./types.js").BattleEvent} event
 */
function counterWord({ ward, shields_stripped, status_ended, damage }) {
  if (ward && ward.blocked) return "blocked";
  if (shields_stripped && shields_stripped.amount) return "stripped";
  if (status_ended && status_ended.dispelled) return "dispelled";
  return damage && damage.capped !== "0" ? "capped" : "";
}

/**
 * As "#rrggbb".
 * @param {string} side
 */
function inkOf(side) {
  return getComputedStyle(find(`.${sideClass(side)}`)).getPropertyValue("--side").trim();
}

/** @param {DOMRect} box */
function centerOf(box) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Where the line from the center of `box` to `point` leaves it.
 * @param {DOMRect} box
 * @param {{x: number, y: number}} point
 */
function edgeToward(box, point) {
  const center = centerOf(box);
  const [dx, dy] = [point.x - center.x, point.y - center.y];
  const share = Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy), 0.8);
  return { x: center.x + dx * share, y: center.y + dy * share };
}
