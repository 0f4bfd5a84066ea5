// The search box, which finds an entry by its id or by its name in either language.

import { make } from "../dom.js";
import { badge } from "./components.js";
import { classLabel, keyOf } from "./entry_links.js";
import { formatInteger, localize, nameOf } from "./text.js";

/** @typedef {import("./types.js").EntryStats} EntryStats */

const MAX_RESULTS = 8;
// While Korean is typed, a syllable's first consonant appears for a moment as the last one of the syllable before.
const FINAL_CONSONANTS = "ᆨᆩᆫᆮᆯᆷᆸᆺᆻᆼᆽᆾᆿᇀᇁᇂ";
const INITIAL_CONSONANTS = "ᄀᄁᄂᄃᄅᄆᄇᄉᄊᄋᄌᄎᄏᄐᄑᄒ";

/**
 * Drops case, accents, spaces and punctuation, and spells Korean syllables as their letters.
 * @param {string} text
 */
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "")
  .replace(/[\u11a8-\u11c2]/g, (letter) => INITIAL_CONSONANTS[FINAL_CONSONANTS.indexOf(letter)] || letter);

/**
 * Returns a function that finds the entries which have every word of a query. Whole names come first, and then names
 * that start with the query.
 * @param {EntryStats[]} entries
 */
function searcher(entries) {
  const index = entries.map((row) =>
    ({ row, names: [row.entry.id, row.entry.name, row.entry.name_ko].map(fold), key: fold(keyOf(row.entry)) }));
  return (/** @type {string} */ query) => {
    const [whole, words] = [fold(query), query.split(/\s+/).map(fold)];
    /** @type {EntryStats[][]} */
    const ranked = [[], [], []];
    for (const { row, names, key } of whole ? index : []) {
      if (key === whole || names.includes(whole)) ranked[0].push(row);
      else if (names.some((name) => name.startsWith(whole))) ranked[1].push(row);
      else if (words.every((word) => names.some((name) => name.includes(word)))) ranked[2].push(row);
    }
    return ranked.flat();
  };
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string>} attributes
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

class SearchBox {
  /**
   * @param {EntryStats[]} entries
   * @param {(key: string) => void} open
   */
  constructor(entries, open) {
    const label = localize("Find an entry", "항목 찾기");
    this.search = searcher(entries);
    this.open = open;
    /** @type {EntryStats[]} */
    this.results = [];
    this.selected = 0;
    this.input = document.createElement("input");
    withAttributes(this.input, {
      id: "search", placeholder: label, autocomplete: "off", spellcheck: "false", role: "combobox", "aria-label": label,
      "aria-controls": "search-results", "aria-expanded": "false", "aria-keyshortcuts": "/",
    });
    this.list = withAttributes(make("ul", ""), { id: "search-results", role: "listbox", "aria-label": label });
    this.status = withAttributes(make("p", ""), { role: "status" });
    this.popup = Object.assign(make("div", "results", this.list, this.status), { hidden: true });
    this.input.oninput = this.input.onfocus = () => this.update();
    this.input.onblur = () => this.expand(false);
    this.input.onkeydown = (event) => this.onKey(event);
    // The input keeps the focus, so that the results stay until the click arrives.
    this.popup.onmousedown = (event) => event.preventDefault();
  }

  /** @param {boolean} expanded */
  expand(expanded) {
    this.popup.hidden = !expanded;
    this.input.setAttribute("aria-expanded", String(expanded));
  }

  update() {
    const found = this.search(this.input.value);
    this.results = found.slice(0, MAX_RESULTS);
    this.list.replaceChildren(...this.results.map((row, index) => {
      const name = make("span", "", make("bdi", "", nameOf(row.entry)), " ", classLabel(row.entry));
      const item = withAttributes(make("li", "", name, badge(row.verdict)), { id: `result-${index}`, role: "option" });
      item.onclick = () => this.choose(row);
      return item;
    }));
    const rest = formatInteger(found.length - this.results.length);
    this.status.textContent = found.length === 0 ? localize("No entry matches.", "일치하는 항목이 없습니다.")
      : localize(`And ${rest} more. Keep typing.`, `${rest}개가 더 있습니다. 계속 입력하세요.`);
    this.status.hidden = found.length > 0 && found.length <= MAX_RESULTS;
    this.select(0);
    this.expand(this.input.value.trim() !== "");
  }

  /** @param {number} index It wraps around at both ends. */
  select(index) {
    const count = this.results.length;
    this.selected = count && (index + count) % count;
    [...this.list.children].forEach((item, at) => item.setAttribute("aria-selected", String(at === this.selected)));
    this.input.setAttribute("aria-activedescendant", count ? `result-${this.selected}` : "");
  }

  clear() {
    this.input.value = "";
    this.update();
  }

  /** @param {EntryStats} row */
  choose(row) {
    this.input.blur();
    this.clear();
    this.open(keyOf(row.entry));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    // These keys belong to the input method until it has finished a syllable.
    if (event.isComposing) return;
    if (event.key === "ArrowDown") this.select(this.selected + 1);
    else if (event.key === "ArrowUp") this.select(this.selected - 1);
    else if (event.key === "Enter" && this.results.length > 0) this.choose(this.results[this.selected]);
    else if (event.key === "Escape" && this.input.value) this.clear();
    else if (event.key === "Escape") this.input.blur();
    else return;
    event.preventDefault();
  }
}

/**
 * Returns the search box. The key "/" gives it the focus from anywhere on the page.
 * @param {EntryStats[]} entries
 * @param {(key: string) => void} open Shows the chosen entry.
 */
export function searchBox(entries, open) {
  const { input, popup } = new SearchBox(entries, open);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === input) return;
    event.preventDefault();
    input.focus();
  });
  return make("div", "search", input, make("kbd", "", "/"), popup);
}
