// The entry point of the replay viewer. It reads the replay that the page holds, and creates the views.

import { find, localize, setText } from "../dom.js";
import { Arena } from "./arena.js";
import { createChart } from "./chart.js";
import { createControls } from "./controls.js";
import { Effects } from "./effects.js";
import { Filter } from "./filter.js";
import { createLoadouts } from "./loadouts.js";
import { createLog } from "./log.js";
import { Names } from "./names.js";
import { createOrders } from "./orders.js";
import { Player } from "./player.js";
import { createRosters } from "./rosters.js";
import { createScoreboard } from "./scoreboard.js";
import { readSentences } from "./sentences.js";
import { Timeline } from "./timeline.js";

/** Fixes the viewer's height at what it needs now. With a free height, each frame would take twice as long. */
function pinHeight() {
  const viewer = find("#viewer");
  viewer.style.removeProperty("--height");
  viewer.style.setProperty("--height", `${viewer.offsetHeight}px`);
}

/** @param {import("./types.js").Replay} replay */
function showReplay(replay) {
  find("#viewer").hidden = false;
  const timeline = new Timeline(replay);
  const names = new Names(replay.inputs, timeline.allUnits);
  const sentenceOf = readSentences(find("#sentences").textContent || "", replay.events, names);
  const player = new Player(timeline, draw);
  const filter = new Filter(player);
  const arena = new Arena(player, filter, names, replay.inputs);
  const effects = new Effects(player, names, arena);
  // The views that measure the page come last, so that the browser does not lay it out again for each view.
  const views = [
    createScoreboard(player, names, sentenceOf, replay),
    createOrders(player, names, replay.inputs),
    createLoadouts(names, replay.inputs),
    createRosters(timeline, names, replay.inputs),
    createControls(player, filter, names),
    createChart(player),
    () => arena.draw(),
    names.onSwitch(pinHeight),
    () => effects.draw(),
    createLog(player, filter, names, sentenceOf),
  ];
  function draw() {
    for (const drawView of views) drawView();
  }
  draw();
  addEventListener("resize", pinHeight);
  addEventListener("resize", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  // Tests and the browser's console reach the player through this global.
  Object.assign(window, { player });
}

try {
  showReplay(JSON.parse(find("#replay").textContent || ""));
} catch (error) {
  find("#viewer").hidden = true;
  find("#failure").hidden = false;
  setText(find("#failure"), `${localize("This replay cannot be shown", "리플레이를 표시할 수 없습니다")}: ${error}`);
  throw error;
}
