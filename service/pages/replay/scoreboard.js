// Shows each side's totals and the clock above the field, and the battle's result and inputs below it.

import { find, make, percent, setText } from "../dom.js";
import { enumText, formatNumber, formatSeconds, sideName } from "./names.js";
import { outcomeText } from "./text.js";
import { SIDES, totalHp } from "./units.js";

/**
 * Sets up the scoreboard, and returns the function that redraws it.
 * @param {import("./player.js").Player} player
 * @param {import("./names.js").Names} names
 * @param {import("./sentences.js").SentenceOf} sentenceOf
 * @param {import("./types.js").Replay} replay
 */
export function createScoreboard(player, names, sentenceOf, replay) {
  const clock = find("#clock");
  const verdict = find("#verdict");
  const { deck_a, deck_b, rules, seed } = replay.inputs;
  const sides = SIDES.map((side, index) => {
    const { name, artifacts } = [deck_a, deck_b][index] || { name: "", artifacts: [] };
    return { side, artifacts, name: name || sideName(side), panel: find(`#score-${enumText(side)}`) };
  });
  for (const { name, panel } of sides) setText(find(".deck", panel), name);
  document.title = `${sides.map(({ name }) => name).join(" v ")} · lanesim replay`;

  const facts = {
    Result: sentenceOf(replay.events.length - 1).join(""),
    Terrain: (rules ? rules.terrain : []).map((id) => names.entry("ENTRY_KIND_TERRAIN", id)).join(", "),
    Seed: seed,
    Catalog: replay.catalog_version,
    Rules: String(replay.rules_version),
    Format: String(replay.format_version),
  };
  for (const [term, value] of Object.entries(facts)) {
    if (value) find("#facts").append(make("div", "", make("dt", "", term), make("dd", "", value)));
  }

  return () => {
    const { units, time, ended, timeline } = player;
    setText(clock, `${(time / 1000).toFixed(2)} s`);
    setText(verdict, ended ? outcomeText(timeline.end) : `of ${formatSeconds(timeline.duration)}`);
    verdict.classList.toggle("final", ended);
    sides.forEach(({ side, artifacts, panel }, index) => {
      const hp = totalHp(units, side);
      const standing = units.filter((unit) => unit.side === side && unit.hp > 0).length;
      find(".hp", panel).style.width = percent(hp / timeline.peakHp[index]);
      setText(find(".total", panel), formatNumber(hp));
      setText(find(".standing", panel), `${standing} standing`);
      const artifactNames = artifacts.map((id) => names.entry("ENTRY_KIND_ARTIFACT", id));
      setText(find(".artifacts", panel), artifactNames.join(" · "));
    });
  };
}
