#include "sim/odds/battle_player.h"

#include <cstdint>
#include <optional>

#include "sim/base/fiber/pause.h"
#include "sim/engine/set_up.h"

namespace lanesim::odds {

Pairing::Pairing(const engine::Content& content, const engine::Rules& rules,
                 const engine::Deck& a, const engine::Deck& b)
    : setting(content, rules),
      lineups{engine::SetUp(setting, a), engine::SetUp(setting, b)} {}

std::optional<PlayedBattle> BattlePlayer::Play(uint64_t seed,
                                               engine::DrawLog* draws) {
  // This is the cost of a battle beyond its events, in the engine's work units.
  constexpr int64_t kWorkPerBattle = 20;
  if (stop_.stop_requested()) return std::nullopt;
  const auto& [a, b] = pairing_.lineups;
  battle_->Start(pairing_.setting, a, b, seed, /*recorder=*/nullptr, draws);
  work_ -= kWorkPerBattle;
  while (work_ <= 0 || !battle_->Run(work_)) {
    fiber::MayPause();
    if (stop_.stop_requested()) return std::nullopt;
    work_given_ += batch::StepScheduler::kWorkPerSlice - work_;
    work_ = batch::StepScheduler::kWorkPerSlice;
    has_time_ = false;
  }

  PlayedBattle battle = {battle_->result()};
  for (const int side : {engine::kSideA, engine::kSideB}) {
    for (int number = 0; number < battle_->placement_count(side); ++number)
      battle.unit_hp[side][number] = battle_->unit_result(side, number).hp;
  }
  played_.Add(battle.result.outcome, battle.result.duration_ms);
  return battle;
}

}  // namespace lanesim::odds
