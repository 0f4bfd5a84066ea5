// Reads the events' sentences, which lanesim words and stores in the page. page.cc describes how they are
// stored, and sim/describe/event_sentences.h lists the placeholders that stand for names.

import { unpackEvent } from "./events.js";
import { particleAfter } from "./korean.js";
import { sideName } from "./names.js";
import { causeText } from "./text.js";

/**
 * Returns an event's sentence in the current language, as pieces of text and the units or banners between them.
 * @typedef {(index: number) => (string | {side: string, name: string})[]} SentenceOf
 */

/**
 * @param {string} stored
 * @param {import("./events.js").BattleEvent[]} events
 * @param {import("./names.js").Names} names
 * @returns {SentenceOf}
 */
export function readSentences(stored, events, names) {
  const [patterns, lines] = stored.split("\n\n").map((block) => block.split("\n"));
  return (index) => {
    const event = events[index];
    const { payload } = unpackEvent(event);
    const source = names.owner(event.source);
    /** @type {Record<string, () => string | {side: string, name: string}>} */
    const placeholders = {
      source: () => source,
      target: () => names.owner(event.target),
      side: () => ({ side: source.side, name: sideName(source.side) }),
      entry: () => (event.cause ? names.entry(event.cause.kind, event.cause.entry) : ""),
      cause: () => causeText(event, names),
      ability: () => causeText(event, names),
      status: () => names.status(payload.status),
      unit: () => names.entry("ENTRY_KIND_UNIT", payload.unit),
    };
    const [pattern, ...numbers] = lines[index].split(" ");
    const sentence = patterns[Number(pattern)].replace(/#/g, () => numbers.shift() || "");
    // Splitting at a capture group puts each placeholder's content at an odd position.
    return sentence.split(/{(.+?)}/).flatMap((piece, at) => {
      if (at % 2 === 0) return [piece];
      const [placeholder, particles] = piece.split("|");
      const value = placeholders[placeholder]();
      return particles ? [value, particleAfter(typeof value === "string" ? value : value.name, particles)] : [value];
    });
  };
}
