// Connects the buttons, the scrubber and the keyboard to the player.

import { find, localize, make, setText } from "../dom.js";
import { shortcutOf } from "./keys.js";
import { formatSeconds } from "./names.js";
import { SPEEDS } from "./player.js";

const SEEK_STEP_MS = 1000;

/**
 * Sets up the playback panel, and returns the function that redraws it.
 * @param {import("./player.js").Player} player
 * @param {import("./filter.js").Filter} filter
 * @param {import("./names.js").Names} names
 */
export function createControls(player, filter, names) {
  const play = find("#play");
  const otherNames = find("#other-names");
  const speedMenu = /** @type {HTMLSelectElement} */ (find("#speed"));
  speedMenu.append(...SPEEDS.map((speed) => make("option", "", `${speed}×`)));
  speedMenu.addEventListener("change", () => player.chooseSpeed(speedMenu.selectedIndex));
  const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
  scrubber.max = String(player.timeline.duration);
  scrubber.addEventListener("input", () => player.seek(scrubber.valueAsNumber));

  const switchNames = () => {
    names.korean = !names.korean;
    player.onChange();
  };
  /** @type {{button?: string, keys: string[], act: () => void}[]} */
  const actions = [
    { button: "#play", keys: [" "], act: () => player.toggle() },
    { button: "#back", keys: ["ArrowLeft"], act: () => filter.stepBack() },
    { button: "#forward", keys: ["ArrowRight"], act: () => filter.stepForward() },
    { button: "#to-start", keys: ["Home"], act: () => player.stepTo(0) },
    { button: "#to-end", keys: ["End"], act: () => player.stepTo(Infinity) },
    { button: "#other-names", keys: ["n"], act: switchNames },
    { keys: ["Escape"], act: () => filter.choose(0) },
    { keys: ["Shift+ArrowLeft"], act: () => player.seek(player.time - SEEK_STEP_MS) },
    { keys: ["Shift+ArrowRight"], act: () => player.seek(player.time + SEEK_STEP_MS) },
    { keys: ["-"], act: () => player.chooseSpeed(SPEEDS.indexOf(player.speed) - 1) },
    { keys: ["+", "="], act: () => player.chooseSpeed(SPEEDS.indexOf(player.speed) + 1) },
  ];
  for (const { button, act } of actions) if (button) find(button).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    const shortcut = shortcutOf(event);
    const action = actions.find(({ keys }) => keys.includes(shortcut));
    if (!action) return;
    event.preventDefault();
    action.act();
  });

  return () => {
    const { playing, ended, speed, time } = player;
    const idle = ended ? localize("Replay", "다시 보기") : localize("Play", "재생");
    setText(play, playing ? localize("Pause", "일시 정지") : idle);
    // Setting the index on every frame would keep resetting the menu while it is open.
    if (SPEEDS[speedMenu.selectedIndex] !== speed) speedMenu.selectedIndex = SPEEDS.indexOf(speed);
    scrubber.valueAsNumber = time;
    scrubber.setAttribute("aria-valuetext", formatSeconds(Math.round(time)));
    otherNames.setAttribute("aria-pressed", String(names.korean !== (document.documentElement.lang === "ko")));
  };
}
