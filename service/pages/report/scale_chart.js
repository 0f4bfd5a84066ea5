// Charts the entries of one scale by their strength, with a row and a par for each grade, rarity or tier.

import { linkTo } from "./address.js";
import { keyOf } from "./entry_links.js";
import { MARGIN_OF_PAR, toneOf } from "./meta_entries.js";
import { fullSize, makeSvg, Plot, roundAxis } from "./plot.js";
import { localize, nameOf, points, term } from "./text.js";

/** @typedef {import("./types.js").EntryStats & {strength: number, par: number}} PlacedEntry */

// The rows' order, from the bottom. Perks' tiers sort by their names.
const RANKS = ["zayin", "teth", "he", "waw", "aleph", "common", "rare", "epic", "legendary"];
const ROW_HEIGHT = 42;

/**
 * @param {import("./types.js").EntryStats} row
 * @returns {row is PlacedEntry}
 */
export const isPlaced = (row) => row.strength !== undefined && row.par !== undefined;

/**
 * @param {Plot} plot
 * @param {number} par
 * @param {number} y
 */
function drawPar(plot, par, y) {
  const [x, left, right] = [par, par - MARGIN_OF_PAR, par + MARGIN_OF_PAR].map(plot.x);
  plot.add("g", { class: "par" }, makeSvg("title", {}, `${localize("Par", "기준")}: ${points(par)}`),
    makeSvg("rect", { class: "margin", x: left, y: y - 12, width: right - left, height: 24 }),
    makeSvg("line", { x1: x, x2: x, y1: y - 12, y2: y + 12 }));
}

/**
 * @param {PlacedEntry} shown The entry that stands out.
 * @param {PlacedEntry[]} entries All entries of its scale, including it.
 * @param {string} label
 */
export function scaleChart(shown, entries, label) {
  const pars = new Map(entries.map(({ rank, par }) => [rank, par]));
  const ranks = [...pars.keys()].sort((a, b) => RANKS.indexOf(a) - RANKS.indexOf(b) || a.localeCompare(b));
  const size = { width: fullSize().width, height: ROW_HEIGHT * ranks.length + 36, left: 70 };
  const reach = entries.flatMap(({ strength, par }) => [strength, par - MARGIN_OF_PAR, par + MARGIN_OF_PAR]);
  const plot = new Plot(label, roundAxis(reach, points, { steps: Math.floor(size.width / 75) }), {
    // Row n is at n + 1, because a plot draws a darker line at 0.
    from: 0.5, to: ranks.length + 0.5, ticks: ranks.map((_, index) => index + 1), format: (at) => term(ranks[at - 1]),
  }, size);
  const rowOf = (/** @type {string} */ rank) => plot.y(ranks.indexOf(rank) + 1);
  for (const [rank, par] of pars) drawPar(plot, par, rowOf(rank));
  entries.filter((row) => row !== shown).sort((a, b) => a.strength - b.strength).forEach((row, index) => {
    // Neighbours take turns at three heights, so that they do not hide each other.
    const cy = rowOf(row.rank) + 6 * ((index % 3) - 1);
    plot.addDot({ class: `mark ${toneOf(row)}`, cx: plot.x(row.strength), cy, r: 3.5, opacity: 0.55 },
      `${nameOf(row.entry)}: ${points(row.strength)}`, linkTo(keyOf(row.entry)));
  });
  const [cx, cy] = [plot.x(shown.strength), rowOf(shown.rank)];
  const style = `mark ${toneOf(shown)}`;
  plot.add("line", { class: style, x1: plot.x(shown.par), x2: cx, y1: cy, y2: cy, "stroke-width": 2 });
  plot.addDot({ class: `${style} shown`, cx, cy, r: 7 }, nameOf(shown.entry));
  plot.add("text", { class: "label", x: Math.min(cx, size.width - 30), y: cy - 15, "text-anchor": "middle" },
    localize("this one", "이 항목"));
  return plot.svg;
}
