// Plays a pairing once under each leader, which tells whether chance is
// involved in it at all.

#ifndef LANESIM_SIM_ODDS_BOTH_LEADERS_H_
#define LANESIM_SIM_ODDS_BOTH_LEADERS_H_

#include <array>
#include <cstdint>

#include "sim/engine/lineup.h"
#include "sim/engine/result.h"
#include "sim/engine/setting.h"

namespace lanesim::odds {

// Holds the results of two battles, one led by each side.
struct BothLeaders {
  // The index is the leading side, which is the lowest bit of the seed.
  std::array<engine::BattleResult, 2> results;
  // This is true if no random roll could have changed either battle. Every seed
  // then gives one of these two results.
  bool certain = true;
  // What the two battles cost, in the work units of engine::Battle::Run.
  int64_t work = 0;
};

// Plays `seed` and `seed` xor 1. Thread-safe.
BothLeaders PlayBothLeaders(const engine::Setting& setting,
                            const engine::Lineup& a, const engine::Lineup& b,
                            uint64_t seed);

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_BOTH_LEADERS_H_
