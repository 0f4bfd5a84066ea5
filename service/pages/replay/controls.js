// Connects the buttons, the scrubber and the keyboard to the player.

import { find, make, setText } from "../dom.js";
import { formatSeconds } from "./names.js";
import { SPEEDS } from "./player.js";

const SEEK_STEP_MS = 1000;

export class Controls {
  /**
   * @param {import("./player.js").Player} player
   * @param {import("./names.js").Names} names
   */
  constructor(player, names) {
    this.player = player;
    this.names = names;
    this.play = find("#play");
    this.korean = find("#korean");
    this.speed = /** @type {HTMLSelectElement} */ (find("#speed"));
    this.speed.append(...SPEEDS.map((speed) => make("option", "", `${speed}×`)));
    this.speed.addEventListener("change", () => player.chooseSpeed(this.speed.selectedIndex));
    this.scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
    this.scrubber.max = String(player.timeline.duration);
    this.scrubber.addEventListener("input", () => player.seek(this.scrubber.valueAsNumber));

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
      const action = actions.find(({ keys }) => keys.includes(key) || keys.includes(event.code));
      if (!action) return;
      event.preventDefault();
      action.act();
    });
  }

  draw() {
    const { playing, ended, speed, time } = this.player;
    const idle = ended ? "Replay" : "Play";
    setText(this.play, playing ? "Pause" : idle);
    // Setting the index on every frame would keep resetting the menu while it is open.
    if (SPEEDS[this.speed.selectedIndex] !== speed) this.speed.selectedIndex = SPEEDS.indexOf(speed);
    this.scrubber.valueAsNumber = time;
    this.scrubber.setAttribute("aria-valuetext", formatSeconds(Math.round(time)));
    this.korean.setAttribute("aria-pressed", String(this.names.korean));
  }
}
