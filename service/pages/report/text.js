// Chooses between English and Korean text, and formats numbers.

import { localize } from "../dom.js";
import { ENGLISH_TERMS, KOREAN_TERMS } from "./terms.js";

export { localize };

/**
 * Translates a keyword of the report's JSON, such as a verdict or an archetype, into the page's language.
 * @param {string} word
 */
export const term = (word) =>
  localize(ENGLISH_TERMS.get(word) || word.replace(/_/g, " "), KOREAN_TERMS.get(word) || word);

// Things of these kinds are not in the catalog, so their ids are keywords.
const KEYWORD_KINDS = ["archetype", "bot", "option"];

/** @param {import("./types.js").EntryName} entry */
export const nameOf = ({ kind, id, name, name_ko }) =>
  (KEYWORD_KINDS.includes(kind) ? term(id) : localize(name, name_ko) || (kind === "tier" ? term(`${id}_tier`) : id));

/**
 * Translates the name that the program gives a deck without one, and leaves any other as it is.
 * @param {string} name
 */
export const deckName = (name) => localize(name, name.replace(/^deck (?=\d+$)/, "덱 "));

/**
 * Returns the lines that say what changed in the game, in the page's language where the report has it.
 * @param {{changes: string[], changes_ko: string[]}} patch
 */
export const changeLines = ({ changes, changes_ko }) => changes.map((line, i) => localize(line, changes_ko[i] || line));

/** @param {number | string} count */
export const formatInteger = (count) => Number(count).toLocaleString("en-US");

/**
 * Returns a count with its English noun, such as "1 deck" or "2,000 decks".
 * @param {number | string} count
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (count, one, many = `${one}s`) => `${formatInteger(count)} ${Number(count) === 1 ? one : many}`;

/**
 * Formats a share that may be tiny, so that only 0 reads as 0.
 * @param {number} fraction
 */
export const smallShare = (fraction) =>
  (fraction < 0.01 ? `${Number((100 * fraction).toPrecision(2))}%` : share(fraction));

/**
 * Formats a share for an axis, without trailing zeros.
 * @param {number} fraction
 */
export const roundShare = (fraction) => `${Number((100 * fraction).toFixed(2))}%`;

/** @param {number} fraction */
export const share = (fraction) => `${(100 * fraction).toFixed(1)}%`;

/**
 * Formats a difference of scores or shares as signed percentage points.
 * @param {number} difference
 */
export function points(difference) {
  const size = Math.abs(100 * difference).toFixed(1);
  if (size === "0.0") return size;
  return (difference > 0 ? "+" : "−") + size;
}

/** @param {number} milliseconds */
export const seconds = (milliseconds) => (milliseconds / 1000).toFixed(2) + localize(" s", "초");

/** @param {import("./types.js").Stamp} stamp */
export function stampText({ catalog_version, economy_version, inputs_digest, seed }) {
  const parts = [[localize("Catalog", "카탈로그"), catalog_version], [localize("economy", "경제"), economy_version],
    [localize("inputs", "입력"), inputs_digest], [localize("seed", "시드"), seed]];
  return parts.filter(([, value]) => value).map((part) => part.join(" ")).join(" · ");
}
