#include "sim/run/fight.h"

#include <cstdint>

#include "sim/catalog/resolve.h"
#include "sim/engine/battle.h"
#include "sim/engine/set_up.h"
#include "sim/fiber/borrowed.h"
#include "sim/fiber/pause.h"

namespace lanesim::run {

engine::Lineup Ground::SetUp(const v1::Deck& deck) const {
  return engine::SetUp(setting_,
                       catalog::ResolveDeck(rulebook_.catalog(), deck).value());
}

FightResult Ground::Fight(const engine::Lineup& a, const engine::Lineup& b,
                          uint64_t seed) const {
  constexpr int64_t kWorkBetweenLooks = 2048;
  constexpr FightResult kAbandoned = {{.outcome = engine::Outcome::kDraw}};
  if (fiber::StopRequested()) return kAbandoned;
  const fiber::Borrowed<engine::Battle> storage;
  engine::Battle& battle = *storage;
  battle.Start(setting_, a, b, seed);
  for (int64_t work = kWorkBetweenLooks; !battle.Run(work);
       work = kWorkBetweenLooks) {
    fiber::MayPause();
    if (fiber::StopRequested()) return kAbandoned;
  }
  fiber::MayPause();
  FightResult result = {battle.result()};
  for (int number = 0; number < battle.placement_count(engine::kSideA);
       ++number)
    result.fallen += battle.unit_result(engine::kSideA, number).hp == 0 ? 1 : 0;
  if (totals_ != nullptr)
    totals_->Add(result.battle.outcome, result.battle.duration_ms);
  return result;
}

}  // namespace lanesim::run
