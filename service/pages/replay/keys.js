// Decides which of the viewer's shortcuts a key press stands for.

/** @type {Record<string, string>} A focused slider also moves with the vertical arrows. */
const SLIDER_KEYS = { ArrowUp: "ArrowRight", ArrowDown: "ArrowLeft" };

/**
 * Returns a name such as "n" or "Shift+ArrowLeft", or "" if the press belongs to the browser or the focused control.
 * @param {KeyboardEvent} event
 */
export function shortcutOf(event) {
  const { target, code, shiftKey } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return "";
  if (target instanceof HTMLButtonElement && event.key === " ") return "";
  // A menu uses the arrows, Home, End, Space and every character.
  if (target instanceof HTMLSelectElement && event.key !== "Escape") return "";
  const key = (target instanceof HTMLInputElement && SLIDER_KEYS[event.key]) || event.key;
  if (key.startsWith("Arrow")) return shiftKey ? `Shift+${key}` : key;
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  // While the keyboard types Hangul, only the physical key tells the letter.
  return code === "KeyN" ? "n" : key;
}
