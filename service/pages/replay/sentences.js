// Reads the events' sentences, which lanesim words and stores in the page. replay_page.cc describes how they are
// stored, and sim/describe/event_sentences.h lists the placeholders that stand for names.

import { unpackEvent } from "./events.js";
import { idText, sideName } from "./names.js";
import { causeText } from "./text.js";

export class Sentences {
  /**
   * @param {string} stored
   * @param {import("./events.js").BattleEvent[]} events
   * @param {import("./names.js").Names} names
   */
  constructor(stored, events, names) {
    const [patterns, lines] = stored.split("\n\n");
    this.patterns = patterns.split("\n");
    this.lines = lines.split("\n");
    this.events = events;
    this.names = names;
  }

  /**
   * Returns an event's sentence in the current language, as pieces of text and the units or banners between them.
   * @param {number} index
   * @returns {(string | {side: string, name: string})[]}
   */
  parts(index) {
    const [pattern, ...numbers] = this.lines[index].split(" ");
    const sentence = this.patterns[Number(pattern)].replace(/#/g, () => numbers.shift() || "");
    // Splitting at a capture group puts each placeholder's name at an odd position.
    return sentence.split(/{(\w+)}/).map((piece, at) => (at % 2 ? this.fill(piece, this.events[index]) : piece));
  }

  /**
   * @private
   * @param {string} placeholder
   * @param {import("./events.js").BattleEvent} event
   */
  fill(placeholder, event) {
    const { names } = this;
    const { payload } = unpackEvent(event);
    switch (placeholder) {
    case "source":
    case "target":
      return names.owner(event[placeholder]);
    case "side": {
      const { side } = names.owner(event.source);
      return { side, name: sideName(side) };
    }
    case "cause":
    case "ability":
      return causeText(event, names);
    case "entry":
      return event.cause ? names.entry(event.cause.kind, event.cause.entry) : "";
    case "status":
      return idText(payload.status);
    case "unit":
      return names.entry("ENTRY_KIND_UNIT", payload.unit);
    default:
      throw new Error(`unknown placeholder {${placeholder}}`);
    }
  }
}
