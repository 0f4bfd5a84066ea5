// Keeps the page's state in its address, so that Back, a reload and a shared link all show the same thing.
//
// The fragment holds a place, and then the settings of menus and tables: "#top-decks&top-band=26&decks-sort=-4".
// A place is the id of a section, or an entry such as "unit.boss". The query is left alone, since a web server may
// need it.

/** @type {string} */
let currentPlace = "";
let settings = new URLSearchParams();

/**
 * Returns the link to a place, without any settings.
 * @param {string} target
 */
export const linkTo = (target) => `#${encodeURIComponent(target)}`;

/** @param {string} fragment It starts with "#", unless it is empty. */
export function parseFragment(fragment) {
  // Unlike decodeURIComponent, URLSearchParams accepts any text.
  const pairs = [...new URLSearchParams(fragment.slice(1))];
  const hasPlace = pairs.length > 0 && pairs[0][1] === "";
  return { place: hasPlace ? pairs[0][0] : "", values: new URLSearchParams(pairs.slice(Number(hasPlace))) };
}

const currentFragment = () => [linkTo(currentPlace), String(settings)].filter(Boolean).join("&");

/**
 * Takes the state from the address. `isNew` says that the browser has not shown this step of its history before, and
 * so has no scroll position to restore.
 */
export function readAddress() {
  const parsed = parseFragment(location.hash);
  const result = { settingsChanged: String(parsed.values) !== String(settings), isNew: history.state === null };
  [currentPlace, settings] = [parsed.place, parsed.values];
  history.replaceState("shown", "");
  return result;
}

export const place = () => currentPlace;

/**
 * Adds a step to the browser's history, and keeps the settings.
 * @param {string} target
 */
export function pushPlace(target) {
  if (target === currentPlace) return;
  currentPlace = target;
  history.pushState("shown", "", currentFragment());
}

/**
 * Returns a setting, or "". It may be any text, since anyone can write an address.
 * @param {string} name
 */
export const setting = (name) => settings.get(name) || "";

/**
 * Stores a setting without adding a step to the history.
 * @param {string} name
 * @param {string} value
 * @param {Element} control Its section becomes the place, so that a shared link opens there.
 */
export function storeSetting(name, value, control) {
  settings.set(name, value);
  const section = control.closest("section[id]");
  if (section) currentPlace = section.id;
  history.replaceState("shown", "", currentFragment());
}
