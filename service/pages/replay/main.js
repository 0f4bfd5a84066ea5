// The entry point of the replay viewer. It reads the replay that the page holds, and creates the views.

import { find, setText } from "../dom.js";
import { Arena } from "./arena.js";
import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { Effects } from "./effects.js";
import { Log } from "./log.js";
import { Names } from "./names.js";
import { Orders } from "./orders.js";
import { Player } from "./player.js";
import { Scoreboard } from "./scoreboard.js";
import { Sentences } from "./sentences.js";
import { Timeline } from "./timeline.js";

/** @param {import("./types.js").Replay} replay */
function showReplay(replay) {
  find("#viewer").hidden = false;
  const timeline = new Timeline(replay);
  const names = new Names(replay.inputs, timeline.allUnits);
  const sentences = new Sentences(find("#sentences").textContent || "", replay.events, names);
  const player = new Player(timeline, draw);
  const arena = new Arena(player, names);
  // The views that measure the page come last, so that the browser lays it out only once per frame.
  const views = [
    new Scoreboard(player, names, sentences, replay),
    new Orders(player, names, replay.inputs),
    new Controls(player, names),
    new Chart(player),
    arena,
    new Effects(player, names, arena),
    new Log(player, names, sentences),
  ];
  function draw() {
    for (const view of views) view.draw();
  }
  draw();
  addEventListener("resize", draw);
  // Tests and the browser's console reach the player through this global.
  Object.assign(window, { player });
}

try {
  showReplay(JSON.parse(find("#replay").textContent || ""));
} catch (error) {
  find("#viewer").hidden = true;
  find("#failure").hidden = false;
  setText(find("#failure"), `This replay cannot be shown: ${error}`);
  throw error;
}
