// Each side's supply, and how far each of its orders has come.

import { find, make } from "../dom.js";
import { enumWord, figure } from "./names.js";
import { SIDES } from "./units.js";
import { orderName, termsWords, verdictWords } from "./words.js";

/** @type {Record<string, string>} A class, by verdict. */
const ORDER_LOOKS = {
  ORDER_VERDICT_GIVEN: "active",
  ORDER_VERDICT_KEPT_UP: "active",
  ORDER_VERDICT_DONE: "active",
  ORDER_VERDICT_REFUSED: "failed",
  ORDER_VERDICT_CANCELLED: "failed",
};

export class Orders {
  /**
   * @param {import("./player.js").Player} player
   * @param {import("./names.js").Names} names
   * @param {import("./types.js").Inputs} inputs
   */
  constructor(player, names, { deck_a, deck_b, catalog }) {
    this.player = player;
    this.names = names;
    this.budget = catalog && catalog.order_rules ? catalog.order_rules.supply : 0;
    this.decks = [deck_a, deck_b].map((deck) => (deck ? deck.orders : []));
    const { events } = player.timeline;
    this.verdicts = events.flatMap(({ source, order }, index) => (order ? [{ index, source, order }] : []));
    this.drawn = "";
    // Room for the longer list from the start, so that the field stays still.
    const most = Math.max(...this.decks.map((orders) => orders.length));
    find("#viewer").style.setProperty("--order-rows", String(most && most + 1));
    find("#orders").hidden = most === 0;
  }

  draw() {
    const past = this.verdicts.filter(({ index }) => index < this.player.count);
    const state = `${past.length} ${this.names.korean}`;
    if (state === this.drawn) return;
    this.drawn = state;
    this.decks.forEach((orders, side) => {
      if (orders.length === 0) return;
      // The latest first. A banner's id is its side's number.
      const news = past.filter(({ source }) => source === side + 1).map(({ order }) => order).reverse();
      const left = news.length > 0 ? news[0].supply : this.budget;
      const rows = orders.map((order, number) => this.row(order, news.find(({ index }) => index === number)));
      const supply = make("p", "supply", "Supply ", make("b", "", figure(left)), ` of ${figure(this.budget)}`);
      find(`#orders-${enumWord(SIDES[side])}`).replaceChildren(supply, ...rows);
    });
  }

  /**
   * @private
   * @param {import("./types.js").DeckOrder} order
   * @param {import("./types.js").OrderNews | undefined} latest
   */
  row(order, latest) {
    const name = make("bdi", "", orderName(order.order, order.lane, this.names));
    const words = latest ? verdictWords(latest) : `waits ${termsWords(order)}`;
    const row = make("p", `order ${latest ? ORDER_LOOKS[latest.verdict] : ""}`, name, " ", words);
    row.title = row.textContent || "";
    return row;
  }
}
