#include "sim/run/battle_runner.h"

#include <cstdint>

#include "sim/base/fiber/pause.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/battle.h"
#include "sim/engine/set_up.h"

namespace lanesim::run {

engine::Lineup BattleRunner::SetUp(const v1::Deck& deck) const {
  return SetUp(catalog::ResolveDeck(rulebook_.catalog(), deck).value());
}

engine::Lineup BattleRunner::SetUp(const engine::Deck& deck) const {
  return engine::SetUp(setting_, deck);
}

FightResult BattleRunner::Fight(const engine::Lineup& a,
                                const engine::Lineup& b, uint64_t seed) const {
  constexpr int64_t kWorkBetweenPauses = 2048;
  constexpr FightResult kAbandoned = {{.outcome = engine::Outcome::kDraw}};
  if (fiber::StopRequested()) return kAbandoned;
  const fiber::ThreadCached<engine::Battle> storage;
  engine::Battle& battle = *storage;
  battle.Start(setting_, a, b, seed);
  for (int64_t work = kWorkBetweenPauses; !battle.Run(work);
       work = kWorkBetweenPauses) {
    fiber::MayPause();
    if (fiber::StopRequested()) return kAbandoned;
  }
  fiber::MayPause();
  FightResult result = {.battle = battle.result(),
                        .chance_mattered = battle.ChanceMattered(seed)};
  for (int number = 0; number < battle.placement_count(engine::kSideA);
       ++number)
    result.fallen += battle.unit_result(engine::kSideA, number).hp == 0 ? 1 : 0;
  if (totals_ != nullptr)
    totals_->Add(result.battle.outcome, result.battle.duration_ms);
  return result;
}

}  // namespace lanesim::run
