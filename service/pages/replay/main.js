// Reads the page's replay and puts the viewer together.

import { Arena } from "./arena.js";
import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { find, setText } from "../dom.js";
import { Effects } from "./effects.js";
import { Log } from "./log.js";
import { Names } from "./names.js";
import { Orders } from "./orders.js";
import { Player } from "./player.js";
import { Scoreboard } from "./scoreboard.js";
import { Timeline } from "./timeline.js";

/** @param {import("./types.js").Replay} replay */
function showReplay(replay) {
  find("#viewer").hidden = false;
  const timeline = new Timeline(replay);
  const names = new Names(replay.inputs, timeline.cast);
  const player = new Player(timeline, draw);
  const arena = new Arena(player, names);
  // Those that measure the page come last, so that it is laid out once.
  const views = [
    new Scoreboard(player, names, replay),
    new Orders(player, names, replay.inputs),
    new Controls(player, names),
    new Chart(player),
    arena,
    new Effects(player, names, arena),
    new Log(player, names),
  ];
  function draw() {
    for (const view of views) view.draw();
  }
  draw();
  addEventListener("resize", draw);
  // For the browser's console, and for tests.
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
