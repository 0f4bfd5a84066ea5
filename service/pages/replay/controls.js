// Connects the buttons, the scrubber and the keyboard to the player.

import { find, make, setText } from "../dom.js";
import { formatSeconds } from "./names.js";
import { SPEEDS } from "./player.js";

const SEEK_STEP_MS = 1000;

/**
 * Sets up the playback panel, and returns the function that redraws it.
 * @param {import("./player.js").Player} player
 * @param {import("./names.js").Names} names
 */
export function createControls(player, names) {
  const play = find("#play");
  const korean = find("#korean");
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
    { button: "#back", keys: ["ArrowLeft"], act: () => player.stepTo(player.count - 1) },
    { button: "#forward", keys: ["ArrowRight"], act: () => player.stepTo(player.count + 1) },
    { button: "#to-start", keys: ["Home"], act: () => player.stepTo(0) },
    { button: "#to-end", keys: ["End"], act: () => player.stepTo(Infinity) },
    // "KeyN" matches the physical key, which also works while the keyboard types Hangul.
    { button: "#korean", keys: ["n", "N", "KeyN"], act: switchNames },
    { keys: ["Shift+ArrowLeft"], act: () => player.seek(player.time - SEEK_STEP_MS) },
    { keys: ["Shift+ArrowRight"], act: () => player.seek(player.time + SEEK_STEP_MS) },
    { keys: ["-"], act: () => player.chooseSpeed(SPEEDS.indexOf(player.speed) - 1) },
    { keys: ["+", "="], act: () => player.chooseSpeed(SPEEDS.indexOf(player.speed) + 1) },
  ];
  for (const { button, act } of actions) if (button) find(button).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
    const action = actions.find(({ keys }) => keys.includes(event.code === "KeyN" ? event.code : key));
    if (!action) return;
    event.preventDefault();
    action.act();
  });

  return () => {
    const { playing, ended, speed, time } = player;
    const idle = ended ? "Replay" : "Play";
    setText(play, playing ? "Pause" : idle);
    // Setting the index on every frame would keep resetting the menu while it is open.
    if (SPEEDS[speedMenu.selectedIndex] !== speed) speedMenu.selectedIndex = SPEEDS.indexOf(speed);
    scrubber.valueAsNumber = time;
    scrubber.setAttribute("aria-valuetext", formatSeconds(Math.round(time)));
    korean.setAttribute("aria-pressed", String(names.korean));
  };
}
