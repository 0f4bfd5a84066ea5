// Shows each side's supply, and the latest verdict on each of its orders.

import { find, localize, make } from "../dom.js";
import { deckOf } from "./decks.js";
import { entryLabel } from "./marks.js";
import { enumText, formatNumber, fractionText } from "./names.js";
import { orderName, verdictText, waitingText } from "./text.js";
import { SIDES } from "./units.js";

/** @type {Record<string, string>} This maps a verdict to the CSS class of its row. */
const VERDICT_CLASSES = {
  ORDER_VERDICT_GIVEN: "active",
  ORDER_VERDICT_KEPT_UP: "active",
  ORDER_VERDICT_DONE: "active",
  ORDER_VERDICT_REFUSED: "failed",
  ORDER_VERDICT_CANCELLED: "failed",
};

/**
 * Sets up the orders panel, and returns the function that redraws it.
 * @param {import("./player.js").Player} player
 * @param {import("./names.js").Names} names
 * @param {import("./types.js").Inputs} inputs
 */
export function createOrders(player, names, inputs) {
  const { catalog } = inputs;
  const budget = catalog && catalog.order_rules ? catalog.order_rules.supply : 0;
  const decks = SIDES.map((side) => deckOf(inputs, side).orders);
  const { events } = player.timeline;
  const allVerdicts = events.flatMap(({ source, order }, index) => (order ? [{ index, source, order }] : []));
  let drawn = "";
  find("#orders").hidden = decks.every((orders) => orders.length === 0);

  return () => {
    const past = allVerdicts.filter(({ index }) => index < player.count);
    const state = `${past.length} ${names.korean}`;
    if (state === drawn) return;
    drawn = state;
    decks.forEach((orders, side) => {
      if (orders.length === 0) return;
      // A banner's id is its side's index plus 1. The verdicts are reversed so that a search finds the latest.
      const verdicts = past.filter(({ source }) => source === side + 1).map(({ order }) => order).reverse();
      const left = verdicts.length > 0 ? verdicts[0].supply : budget;
      const rows = orders.map((order, at) =>
        orderRow(SIDES[side], order, verdicts.find(({ index }) => index === at), names));
      const supply = make("p", "supply", localize("Supply ", "보급 "), make("b", "", formatNumber(left)),
        fractionText("", formatNumber(budget)));
      find(`#orders-${enumText(SIDES[side])}`).replaceChildren(supply, ...rows);
    });
  };
}

/**
 * @param {string} side
 * @param {import("./types.js").DeckOrder} order
 * @param {import("./types.js").OrderNews | undefined} latest
 * @param {import("./names.js").Names} names
 */
function orderRow(side, order, latest, names) {
  const name = entryLabel(side, "ENTRY_KIND_ORDER", order.order, orderName(order.order, order.lane, names));
  const words = latest ? verdictText(latest) : waitingText(order);
  const row = make("p", `order ${latest ? VERDICT_CLASSES[latest.verdict] : ""}`, name, " ", words);
  row.title = row.textContent || "";
  return row;
}
