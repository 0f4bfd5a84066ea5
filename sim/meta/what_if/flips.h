// Finds the single changes to a deck that would flip one battle's result, and
// tells those that would also do so on other seeds from those that were lucky
// (docs/cli.md, "What would flip it").
//
// The search is bounded by counted work and not by time, so the same inputs
// always give the same answer.

#ifndef LANESIM_SIM_META_WHAT_IF_FLIPS_H_
#define LANESIM_SIM_META_WHAT_IF_FLIPS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/result.h"
#include "sim/engine/setting.h"
#include "sim/meta/what_if/single_changes.h"
#include "sim/meta/what_if/variant_player.h"

namespace lanesim::meta {

// A change that flips the battle on its own seed.
struct Flip {
  SingleChange change;
  // This is how often the changed deck wins on other seeds.
  WinRate rate;
  // This is true if the change also gives the new result on at least half of
  // those seeds, and clearly more often than the deck does without it.
  bool reliable = false;
};

// What changing one side's deck can do.
struct FlipSearch {
  // The side is engine::kSideA or engine::kSideB.
  int side = engine::kSideA;
  // If the side won the battle, a flip is a change with which it does not.
  bool won = false;
  // These count the distinct, legal changes that were played on the battle's
  // seed, and those of them that flipped it.
  int tried = 0;
  int flipped = 0;
  // This is false if the work ran out before every change was tried.
  bool complete = true;
  // This is how often the side wins on the other seeds without any change.
  WinRate unchanged;
  // The reliable flips come first, and among them the cheapest.
  std::vector<Flip> flips;
};

struct BattleFlips {
  // Each WinRate is of the seeds from this one on.
  uint64_t first_seed = 0;
  // There is a search for each side that did not win, for changes that make it
  // win. It lists the best few of each cost.
  std::vector<FlipSearch> to_win;
  // This search lists every entry without which the winner would not have won.
  std::optional<FlipSearch> needed;
};

inline constexpr int64_t kDefaultFlipEffort = 1'000'000;

// The battle of `decks` on `seed` must have had this `outcome`. The decks must
// be legal, and `setting` of the same catalog. The work, in the units of
// engine::Battle::Run, is at most a fixed multiple of `effort`. Thread-safe.
BattleFlips FindFlips(const catalog::Catalog& catalog,
                      const engine::Setting& setting,
                      const std::array<v1::Deck, 2>& decks, uint64_t seed,
                      engine::Outcome outcome,
                      int64_t effort = kDefaultFlipEffort);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_FLIPS_H_
