// Plays ghost matches and runs on the servers HOST:PORT[,HOST:PORT...] of its argument.
// Each line of standard input is a job, whose decks are files of binary protobuf:
//
//   match CATALOG_VERSION SEED REPLAY_FILE PLAYER GHOST...
//   run SEED GHOST...
/* eslint-env node */
/* global BigInt */

const fs = require("node:fs/promises");
const readline = require("node:readline");
const { v1, connect, call, reasonOf } = require("./lanesim");

/** @import { Deck } from "./types/lanesim/v1/Deck" */
/** @import { RunChoice } from "./types/lanesim/v1/RunChoice" */
/** @import { RunState__Output as RunState } from "./types/lanesim/v1/RunState" */
/** @import { RunView__Output as RunView } from "./types/lanesim/v1/RunView" */
/** @typedef {ReturnType<typeof connect>} Clients */

/**
 * Plays `decks[0]` against the first legal ghost after it.
 * @param {Clients} clients
 * @param {string} pin A catalog version, or "" for the current one.
 * @param {string} seed
 * @param {Deck[]} decks
 */
async function fight({ battles }, pin, seed, decks) {
  const { faults, catalog_version } = await call(battles, battles.ValidateDecks, { decks, catalog_version: pin });
  for (const fault of faults) console.log(`fault ${fault.reason} ${fault.field} ${fault.value}`);
  const ghost = decks.find((_, index) => index > 0 && faults.every((fault) => fault.deck !== index));
  if (!ghost) throw new Error("no ghost is legal");

  // The pin keeps a roll-out from changing the catalog between the two calls.
  return call(battles, battles.Simulate, { deck_a: decks[0], deck_b: ghost, seed, catalog_version });
}

/**
 * @param {Clients} clients
 * @param {string} pin
 * @param {string} seed
 * @param {string} file
 * @param {Deck[]} decks
 */
async function playMatch(clients, pin, seed, file, decks) {
  const { result } = await fight(clients, pin, seed, decks).catch((error) => {
    if (reasonOf(error) !== "REASON_CATALOG_NOT_HELD") throw error;
    console.log("repinned");
    return fight(clients, "", seed, decks);
  });
  if (!result || !result.replay) throw new Error("no replay");
  // A reader finds the whole file or none, even after a crash.
  await fs.writeFile(`${file}.partial`, v1.Replay.serialize(result.replay), { flush: true });
  await fs.rename(`${file}.partial`, file);

  // Any server can judge the stored replay, at any later time.
  const replay = v1.Replay.deserialize(await fs.readFile(file));
  const { verdict } = await call(clients.battles, clients.battles.VerifyReplay, { replay });
  console.log(`done ${result.outcome} ${verdict}`);
}

/**
 * Stands in for the player, who tries to buy a shop's first offer without a look at its price.
 * @param {RunView} view
 * @param {RunChoice[]} choices
 * @returns {RunChoice}
 */
function choose(view, choices) {
  if (!choices.some((choice) => choice.move === "MOVE_LEAVE")) return choices[0];
  return view.offers.length > 0 ? { move: "MOVE_BUY", index: 0 } : { move: "MOVE_LEAVE" };
}

/**
 * Applies a choice, or leaves the shop if that choice costs too much.
 * @param {Clients} clients
 * @param {RunState | null} state
 * @param {RunChoice} choice
 * @param {Deck[]} candidates
 */
async function apply({ runs }, state, choice, candidates) {
  const ghosts = choice.move === "MOVE_FIGHT_GHOST" ? candidates : [];
  try {
    return await call(runs, runs.ApplyChoice, { state, choice, ghosts });
  } catch (error) {
    if (reasonOf(error) !== "REASON_NOT_ENOUGH_GOLD") throw error;
    console.log("too dear");
    return call(runs, runs.ApplyChoice, { state, choice: { move: "MOVE_LEAVE" } });
  }
}

/**
 * @param {Clients} clients
 * @param {string} seed
 * @param {Deck[]} ghosts
 */
async function playRun(clients, seed, ghosts) {
  let { state, choices } = await call(clients.runs, clients.runs.StartRun, { seed });
  while (choices.length > 0) {
    const step = await apply(clients, state, choose(viewOf(state), choices), ghosts);
    // A backend stores `step.state` here, and adds `step.snapshot` to its pool of ghosts.
    if (step.ghost_choice) {
      const { chosen } = step.ghost_choice;
      console.log(chosen === undefined ? "stand-in" : `ghost ${chosen}`);
    }
    ({ state, choices } = step);
  }
  const { day, wins, gold } = viewOf(state);
  console.log(`done day ${day} wins ${wins} gold ${gold}`);
}

/** @param {RunState | null} state */
function viewOf(state) {
  if (!state || !state.view) throw new Error("no state");
  return state.view;
}

/** @param {string[]} files */
function loadDecks(files) {
  return Promise.all(files.map(async (file) => v1.Deck.deserialize(await fs.readFile(file))));
}

/**
 * The encoder would take any text for a seed, and send some other number.
 * @param {string} seed
 */
function checkSeed(seed) {
  if (!/^\d+$/.test(seed) || BigInt(seed) >> BigInt(64)) throw new Error(`not a seed: ${seed}`);
  return seed;
}

async function main() {
  if (process.argv.length !== 3) throw new Error("usage: node main.js HOST:PORT[,HOST:PORT...] <JOBS");
  const clients = connect(process.argv[2]);
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [job, ...words] = line.trim().split(/\s+/);
    if (job === "match") {
      await playMatch(clients, words[0], checkSeed(words[1]), words[2], await loadDecks(words.slice(3)));
    } else if (job === "run") {
      await playRun(clients, checkSeed(words[0]), await loadDecks(words.slice(1)));
    } else {
      throw new Error(`not a job: ${line}`);
    }
  }
}

main().catch((error) => {
  console.error(`${reasonOf(error) || "error"}: ${error.message}`);
  process.exit(1);
});
