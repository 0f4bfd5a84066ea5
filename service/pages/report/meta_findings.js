// The findings that a meta report opens with.

import { make } from "../dom.js";
import { linkTo } from "./address.js";
import { badge } from "./components.js";
import { entryLink, entryList, fullName, keyOf } from "./entry_links.js";
import { localize } from "./text.js";

/** @typedef {import("./types.js").EntryName} EntryName */

/** The section that has the figures behind each kind of finding, unless an entry's own view has them. */
const SECTIONS = new Map(Object.entries({
  more: "entries", pair: "pairs", ruling: "archetypes", no_ruler: "archetypes", unbeaten: "top-decks",
  moved: "movement", time_outs: "health", seldom_fires: "health", leader: "health", mismatch: "matches",
  exploits: "exploits",
}));

/**
 * Returns the first place where `name` stands in `text` and is not part of a longer word, or -1. A Korean particle
 * may follow it.
 * @param {string} text
 * @param {string} name
 */
function indexOfName(text, name) {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/[\p{L}\p{N}]/u.test(text.charAt(at - 1)) && !/\w/.test(text.charAt(at + name.length))) return at;
  }
  return -1;
}

/**
 * Makes a link of each entry's name in a sentence. The entries that it does not name are listed after it.
 * @param {string} sentence
 * @param {EntryName[]} entries
 */
function withLinks(sentence, entries) {
  /** @type {(Node | string)[]} */
  const parts = [sentence];
  const unnamed = new Set(entries.map(keyOf));
  // Longer names go first, since one name may contain another.
  for (const entry of [...entries].sort((a, b) => fullName(b).length - fullName(a).length)) {
    const name = fullName(entry);
    const index = parts.findIndex((part) => typeof part === "string" && indexOfName(part, name) >= 0);
    if (index < 0) continue;
    const text = String(parts[index]);
    const at = indexOfName(text, name);
    parts.splice(index, 1, text.slice(0, at), entryLink(entry), text.slice(at + name.length));
    unnamed.delete(keyOf(entry));
  }
  const rest = make("span", "also", localize(" Also: ", " 그 밖에: "), ...entryList([...unnamed]));
  return make("span", "", make("span", "sentence", ...parts), unnamed.size > 0 ? rest : "");
}

/** @param {import("./types.js").Finding} finding */
export function replayLinks({ evidence }) {
  return evidence.map(({ label, label_ko, file }) =>
    Object.assign(make("a", "replay", `▶ ${localize(label, label_ko)}`), { href: `./${encodeURIComponent(file)}` }));
}

/** @param {string} kind */
function sectionLink(kind) {
  const id = SECTIONS.get(kind);
  return id ? Object.assign(make("a", "figures", localize("See the figures", "수치 보기")), { href: linkTo(id) }) : "";
}

/** @param {import("./types.js").Finding[]} findings */
export function findingsList(findings) {
  return make("ul", "findings", ...findings.map((finding) => make("li", "", badge(finding.kind),
    make("div", "", withLinks(localize(finding.text, finding.text_ko), finding.entries), " ",
      make("span", "links", ...replayLinks(finding), sectionLink(finding.kind))))));
}
