#include "sim/odds/both_leaders.h"

#include <cstdint>
#include <limits>

#include "sim/engine/battle.h"

namespace lanesim::odds {

BothLeaders PlayBothLeaders(const engine::Setting& setting,
                            const engine::Lineup& a, const engine::Lineup& b,
                            uint64_t seed) {
  constexpr int64_t kEndlessWork = std::numeric_limits<int64_t>::max();
  BothLeaders both;
  engine::Battle battle;
  int64_t work = kEndlessWork;
  for (const uint64_t each : {seed, seed ^ 1}) {
    battle.Start(setting, a, b, each);
    battle.Run(work);
    both.results[each & 1] = battle.result();
    if (battle.ChanceMattered(each)) both.certain = false;
  }
  both.work = kEndlessWork - work;
  return both;
}

}  // namespace lanesim::odds
