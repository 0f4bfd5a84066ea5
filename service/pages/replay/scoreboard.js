// Shows each side's totals and the clock above the field, and the battle's result and inputs below it.

import { find, localize, make, percent, setText } from "../dom.js";
import { deckOf } from "./decks.js";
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
  const panels = SIDES.map((side) => find(`#score-${enumText(side)}`));
  const deckNames = SIDES.map((side) => deckOf(replay.inputs, side).name || sideName(side));
  panels.forEach((panel, index) => setText(find(".deck", panel), deckNames[index]));
  const subject = document.querySelector("#battles [aria-current]");
  const sides = deckNames.join(localize(" v ", " 대 "));
  document.title = `${subject ? subject.textContent : sides} · ${document.title}`;
  const drawFacts = names.onSwitch(() => find("#facts").replaceChildren(...factRows(names, sentenceOf, replay)));

  return () => {
    const { units, time, ended, timeline } = player;
    const duration = formatSeconds(timeline.duration);
    setText(clock, (time / 1000).toFixed(2) + localize(" s", "초"));
    setText(verdict, ended ? outcomeText(timeline.end) : localize(`of ${duration}`, `전체 ${duration}`));
    verdict.classList.toggle("final", ended);
    SIDES.forEach((side, index) => {
      const panel = panels[index];
      const hp = totalHp(units, side);
      const standing = units.filter((unit) => unit.side === side && unit.hp > 0).length;
      find(".hp", panel).style.width = percent(hp / timeline.peakHp[index]);
      setText(find(".total", panel), formatNumber(hp));
      setText(find(".standing", panel), localize(`${standing} standing`, `생존 ${standing}`));
    });
    drawFacts();
  };
}

/**
 * @param {import("./names.js").Names} names
 * @param {import("./sentences.js").SentenceOf} sentenceOf
 * @param {import("./types.js").Replay} replay
 */
function factRows(names, sentenceOf, replay) {
  const { rules, seed } = replay.inputs;
  const terrain = (rules ? rules.terrain : []).map((id) => names.entry("ENTRY_KIND_TERRAIN", id));
  return [
    [localize("Result", "결과"), sentenceOf(replay.events.length - 1).join("")],
    [localize("Terrain", "지형"), terrain.join(", ")],
    [localize("Seed", "시드"), seed],
    [localize("Catalog", "카탈로그"), replay.catalog_version],
    [localize("Rules", "규칙"), String(replay.rules_version)],
    [localize("Format", "형식"), String(replay.format_version)],
  ].filter(([, value]) => value).map(([term, value]) => make("div", "", make("dt", "", term), make("dd", "", value)));
}
