// Plays variants of one side's deck against a fixed opponent, in this thread
// and within allowances of work. Work is in the units of engine::Battle::Run.

#ifndef LANESIM_SIM_META_WHAT_IF_VARIANT_PLAYER_H_
#define LANESIM_SIM_META_WHAT_IF_VARIANT_PLAYER_H_

#include <cstdint>
#include <optional>

#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/lineup.h"
#include "sim/engine/result.h"
#include "sim/engine/setting.h"
#include "sim/odds/stopping_rule.h"

namespace lanesim::meta {

// How often a deck wins over a range of seeds.
struct WinRate {
  int wins = 0;
  int battles = 0;
  // With no battles, the interval runs from 0 to 1.
  odds::ShareEstimate estimate = {.high = 1};
  // If no chance is involved, two battles stand for every seed, one led by each
  // side. The interval then has no width.
  bool exact = false;
  // This side led the last battle that the deck won.
  int leader_of_win = engine::kSideA;
};

// `catalog` and `setting` must outlive the player. It is not thread-safe.
class VariantPlayer {
 public:
  // The variants play as `side`. `opponent` must be legal.
  VariantPlayer(const catalog::Catalog& catalog, const engine::Setting& setting,
                int side, const v1::Deck& opponent);

  // The outcome in which the variant wins.
  engine::Outcome win() const {
    return side_ == engine::kSideA ? engine::Outcome::kAWins
                                   : engine::Outcome::kBWins;
  }

  // Returns nothing for an illegal deck. It subtracts its cost from `work`.
  std::optional<engine::Lineup> SetUp(const v1::Deck& deck,
                                      int64_t& work) const;

  // Returns nothing if `work` runs out before the battle ends.
  std::optional<engine::BattleResult> Play(const engine::Lineup& variant,
                                           uint64_t seed, int64_t& work);

  // Plays a legal deck on up to `seeds` seeds from `first_seed`, which must be
  // even. It stops sooner if `work` runs out, or if no chance is involved.
  WinRate Sample(const v1::Deck& deck, uint64_t first_seed, int seeds,
                 int64_t work);

 private:
  const catalog::Catalog& catalog_;
  const engine::Setting& setting_;
  const int side_;
  const engine::Lineup opponent_;
  engine::Battle battle_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_VARIANT_PLAYER_H_
