// Writes entries' names, as links to their own views where the page has such views.

import { make } from "../dom.js";
import { linkTo } from "./address.js";
import { nameOf, term } from "./text.js";

/** @typedef {import("./types.js").EntryName} EntryName */
/** @typedef {import("./types.js").EntryStats} EntryStats */

/** @type {Map<string, EntryStats>} */
let linked = new Map();

/**
 * Returns "KIND.ID", which names an entry in addresses and in patches.
 * @param {{kind: string, id: string}} entry
 */
export const keyOf = ({ kind, id }) => `${kind}.${id}`;

/** @param {EntryStats[]} entries These have views from now on. */
export function linkEntries(entries) {
  linked = new Map(entries.map((row) => [keyOf(row.entry), row]));
}

/** @param {string} key */
export const findEntry = (key) => linked.get(key);

/**
 * Returns an entry's name, even if only its kind and its id are set.
 * @param {EntryName} entry
 */
export const fullName = (entry) => nameOf((findEntry(keyOf(entry)) || { entry }).entry);

/**
 * Says what an entry is, such as "rare weapon", or only "equipment" if the report tells no more.
 * @param {EntryName} entry
 */
export function classOf(entry) {
  const { rank = "", scale = "" } = findEntry(keyOf(entry)) || {};
  return [rank, scale || entry.kind].filter(Boolean).map(term).join(" ");
}

/**
 * Returns an entry's class in small print, without a rank that its name gives already, as "Dagger (rare)" does.
 * @param {EntryName} entry
 */
export function classLabel(entry) {
  const { rank = "", scale = "" } = findEntry(keyOf(entry)) || {};
  return make("small", "", rank && fullName(entry).endsWith(`(${term(rank)})`) ? term(scale) : classOf(entry));
}

/** @param {EntryName} entry */
export function entryLink(entry) {
  const name = make("bdi", "", fullName(entry));
  if (!linked.has(keyOf(entry))) return name;
  return Object.assign(make("a", "entry", name), { href: linkTo(keyOf(entry)) });
}

/**
 * Returns an entry's link, followed by its class in small print.
 * @param {EntryName} entry
 */
export const entryLabel = (entry) =>
  Object.assign(make("span", "", entryLink(entry), " ", classLabel(entry)), { title: entry.id });

/**
 * Returns links with commas between them. Keys that name no entry of this report are left out.
 * @param {string[]} keys
 */
export const entryList = (keys) =>
  keys.flatMap((key) => findEntry(key) || []).flatMap(({ entry }) => [", ", entryLink(entry)]).slice(1);
