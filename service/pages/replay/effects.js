// Paints the latest events on a canvas over the field, as arrows for attacks, rings and rising numbers.

import { find, sideClass } from "../dom.js";
import { unpackEvent } from "./events.js";
import { formatNumber } from "./names.js";
import { causeText } from "./text.js";

/** Arrows and labels fade out over these spans of battle time. */
const ARROW_MS = 400;
const LABEL_MS = 700;
/** Only this many of the latest events are painted, because more would be unreadable. */
const MAX_EVENTS = 160;
/** In a card of at least this height in pixels, card.css puts the icon on top. */
const TALL_CARD_HEIGHT = 165;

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
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.font = getComputedStyle(document.body).fontFamily;
    this.reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    this.style = getComputedStyle(this.canvas);
  }

  draw() {
    this.clear();
    const { timeline, count, time, ended } = this.player;
    if (ended) return;
    const recent = timeline.events.slice(Math.max(timeline.countAt(time - LABEL_MS), count - MAX_EVENTS), count);
    for (const event of recent) {
      const age = time - event.time_ms;
      if (event.attack && age < ARROW_MS) this.drawArrow(event, event.attack.crit, age / ARROW_MS);
      const { ring } = unpackEvent(event).rule;
      if (ring) this.drawRing(event.target, this.color(ring), age / LABEL_MS);
    }
    for (const label of gatherLabels(recent, this.names)) this.drawLabel(label, (time - label.time) / LABEL_MS);
  }

  /**
   * Returns a color of page.css's palette, as "#rrggbb".
   * @private
   * @param {string} name
   */
  color(name) {
    return this.style.getPropertyValue(`--${name}`).trim();
  }

  /**
   * Clears the canvas, and sets its context to draw in the window's coordinates.
   * @private
   */
  clear() {
    const box = this.canvas.getBoundingClientRect();
    const scale = devicePixelRatio;
    const size = { width: Math.round(box.width * scale), height: Math.round(box.height * scale) };
    if (this.canvas.width !== size.width || this.canvas.height !== size.height) Object.assign(this.canvas, size);
    this.context.setTransform(scale, 0, 0, scale, -box.x * scale, -box.y * scale);
    this.context.clearRect(box.x - 1, box.y - 1, box.width + 2, box.height + 2);
  }

  /**
   * @private
   * @param {import("./events.js").BattleEvent} event
   * @param {boolean} crit
   * @param {number} age The age runs from 0, when the effect appears, to 1.
   */
  drawArrow({ source, target }, crit, age) {
    const [from, to] = [this.arena.boxOf(source), this.arena.boxOf(target)];
    if (!from || !to) return;
    // The two sides bend opposite ways, so that an exchange of blows shows as two arrows.
    const [a, b] = [centerOf(from), centerOf(to)];
    const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) * 0.2, y: (a.y + b.y) / 2 - (b.x - a.x) * 0.2 };
    const [start, tip] = [edgeToward(from, bend), edgeToward(to, bend)];
    const { context } = this;
    context.save();
    context.globalAlpha = 1 - age * age;
    const color = this.color(sideClass(this.names.owner(source).side));
    // The middle of the arrow is faint, so that the cards that it crosses can be read.
    const trail = context.createLinearGradient(start.x, start.y, tip.x, tip.y);
    ["aa", "44", "55", "ff"].forEach((alpha, stop) => trail.addColorStop(stop / 3, color + alpha));
    context.strokeStyle = trail;
    context.fillStyle = color;
    context.lineWidth = crit ? 4 : 2;
    context.beginPath();
    context.moveTo(start.x, start.y);
    context.quadraticCurveTo(bend.x, bend.y, tip.x, tip.y);
    context.stroke();
    context.fill(new Path2D(`M${start.x - 3} ${start.y}a3 3 0 1 0 0 -0.1`));
    context.translate(tip.x, tip.y);
    context.rotate(Math.atan2(tip.y - bend.y, tip.x - bend.x));
    context.fill(new Path2D("M5 0l-13 -6l3 6l-3 6z"));
    context.restore();
  }

  /**
   * @private
   * @param {number} owner
   * @param {string} color
   * @param {number} age The age runs from 0, when the effect appears, to 1.
   */
  drawRing(owner, color, age) {
    const box = this.arena.boxOf(owner);
    if (!box) return;
    const gap = this.reducedMotion.matches ? 0 : 8 * age;
    Object.assign(this.context, { globalAlpha: 1 - age, strokeStyle: color, lineWidth: 2 });
    this.context.strokeRect(box.x - gap, box.y - gap, box.width + 2 * gap, box.height + 2 * gap);
  }

  /**
   * @private
   * @param {Label} label
   * @param {number} age The age runs from 0, when the effect appears, to 1.
   */
  drawLabel({ owner, kind, amount, text }, age) {
    const box = this.arena.boxOf(owner);
    if (!box) return;
    const rise = this.reducedMotion.matches || kind === "skill" ? 0 : 12 * age;
    // A number goes beside the icon of a tall card, and under the HP bar of a short one.
    const [right, base] = [box.right - 4, box.height < TALL_CARD_HEIGHT ? box.bottom - 4 : box.top + 36];
    const { words, x, y, size, textAlign } = {
      damage: { words: `−${formatNumber(amount)}`, x: right, y: base, size: 15, textAlign: "right" },
      heal: { words: `+${formatNumber(amount)}`, x: right, y: base - 15, size: 12, textAlign: "right" },
      skill: { words: text, x: centerOf(box).x, y: box.top + 3, size: 10, textAlign: "center" },
    }[kind];
    Object.assign(this.context, {
      globalAlpha: 1 - age ** 4,
      font: `800 ${size}px ${this.font}`,
      textAlign,
      fillStyle: this.color(kind),
      strokeStyle: this.color("page"),
      lineWidth: 4,
      lineJoin: "round",
    });
    this.context.strokeText(words, x, y - rise, box.width);
    this.context.fillText(words, x, y - rise, box.width);
  }
}

/**
 * Returns up to three labels for each unit: its latest skill or caption, its total damage and its total healing.
 * @param {import("./events.js").BattleEvent[]} events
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
    if (event.skill) add("skill", event.source, 0, causeText(event, names));
    const { payload, rule } = unpackEvent(event);
    const caption = rule.caption && rule.caption(payload);
    if (caption) add("skill", event.target, 0, caption);
  }
  return labels.values();
}

/** @param {DOMRect} box */
function centerOf(box) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Returns where the line from the center of `box` to `point` leaves the box.
 * @param {DOMRect} box
 * @param {{x: number, y: number}} point
 */
function edgeToward(box, point) {
  const center = centerOf(box);
  const [dx, dy] = [point.x - center.x, point.y - center.y];
  const share = Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy), 0.8);
  return { x: center.x + dx * share, y: center.y + dy * share };
}
