#include "sim/odds/tally.h"

#include <cstdint>

namespace lanesim::odds {
namespace {

// Returns how good the result is for side A. It is the opposite for side B.
int64_t AdvantageOfA(const engine::BattleResult& result) {
  // This outweighs any lead in HP.
  constexpr int64_t kWorthOfWin = int64_t{1} << 48;
  const int64_t lead = result.hp[engine::kSideA] - result.hp[engine::kSideB];
  if (result.outcome == engine::Outcome::kDraw) return lead;
  return result.outcome == engine::Outcome::kAWins ? lead + kWorthOfWin
                                                   : lead - kWorthOfWin;
}

}  // namespace

int64_t Extremity(Extreme extreme, const engine::BattleResult& result) {
  switch (extreme) {
    case Extreme::kShortest:
      return -result.duration_ms;
    case Extreme::kLongest:
      return result.duration_ms;
    case Extreme::kBestForA:
      return AdvantageOfA(result);
    case Extreme::kBestForB:
      break;
  }
  return -AdvantageOfA(result);
}

void Tally::Add(const PlayedBattle& battle, double weight) {
  ++battles_;
  outcomes_.Add(battle.result, weight);
  // The probability of a long run of rare draws can round to 0.
  if (weight == 0) return;
  weight_ += weight;
  const double part = weight / weight_;
  duration_ms_.Add(battle.result.duration_ms, part);
  for (const int side : {engine::kSideA, engine::kSideB}) {
    sides_[side].hp.Add(static_cast<double>(battle.result.hp[side]), part);
    for (int number = 0; UnitMeans & unit : sides_[side].units) {
      const int32_t hp = battle.unit_hp[side][number++];
      unit.survival.Add(hp > 0 ? 1 : 0, part);
      unit.hp.Add(hp, part);
    }
  }
}

void Tally::AddSeed(const SeededBattle& battle) {
  outcomes_.AddSeed(battle);
  for (const Extreme extreme : kExtremes) {
    SeededBattle& kept = extremes_[static_cast<int>(extreme)];
    if (!has_seed_ ||
        Extremity(extreme, battle.result) > Extremity(extreme, kept.result))
      kept = battle;
  }
  has_seed_ = true;
}

}  // namespace lanesim::odds
