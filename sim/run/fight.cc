#include "sim/run/fight.h"

#include <cstdint>

#include "sim/catalog/resolve.h"
#include "sim/engine/battle.h"
#include "sim/engine/set_up.h"

namespace lanesim::run {

engine::Lineup Ground::SetUp(const v1::Deck& deck) const {
  return engine::SetUp(setting_,
                       catalog::ResolveDeck(rulebook_.catalog(), deck).value());
}

FightResult Ground::Fight(const engine::Lineup& a, const engine::Lineup& b,
                          uint64_t seed) const {
  thread_local engine::Battle battle;
  battle.Start(setting_, a, b, seed);
  battle.Finish();
  FightResult result = {battle.result()};
  for (int number = 0; number < battle.placement_count(engine::kSideA);
       ++number)
    result.fallen += battle.unit_result(engine::kSideA, number).hp == 0 ? 1 : 0;
  if (totals_ != nullptr)
    totals_->Add(result.battle.outcome, result.battle.duration_ms);
  return result;
}

}  // namespace lanesim::run
