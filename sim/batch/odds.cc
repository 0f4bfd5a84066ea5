#include "sim/batch/odds.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "sim/engine/battle.h"

namespace lanesim::batch {

BothLeaders PlayBothLeaders(const engine::Setting& setting,
                            const engine::Lineup& a, const engine::Lineup& b,
                            uint64_t seed) {
  BothLeaders both;
  engine::Battle battle;
  for (const uint64_t each : {seed, seed ^ 1}) {
    battle.Start(setting, a, b, each);
    battle.Finish();
    both.results[each & 1] = battle.result();
    if (battle.ChanceMattered()) both.certain = false;
  }
  return both;
}

void Odds::OnBattle(const engine::BattleResult& result,
                    const UnitResults& /*units*/) {
  Group& group =
      by_outcome_[static_cast<int>(result.outcome)][result.duration_ms];
  if (group.battles++ == 0) group.first_seed = first_seed_ + battles_;
  ++battles_;
}

int64_t Odds::Count(engine::Outcome outcome) const {
  int64_t count = 0;
  for (const auto& [duration_ms, group] : GroupsOf(outcome))
    count += group.battles;
  return count;
}

ShareEstimate Odds::Share(engine::Outcome outcome) const {
  constexpr double kZSquared = 1.959964 * 1.959964;
  // A seed at either end may lack its partner, and so weighs half as much as a
  // pair. Kish's effective sample size allows for that.
  const int64_t pairs = (battles_ - static_cast<int64_t>(first_seed_ & 1)) / 2;
  const double samples =
      1.0 * battles_ * battles_ / static_cast<double>(battles_ + 2 * pairs);

  const double share = static_cast<double>(Count(outcome)) / battles_;
  const double middle = samples * share + kZSquared / 2;
  const double reach =
      std::sqrt(kZSquared * (samples * share * (1 - share) + kZSquared / 4));
  return {share,
          std::clamp((middle - reach) / (samples + kZSquared), 0.0, share),
          std::clamp((middle + reach) / (samples + kZSquared), share, 1.0)};
}

std::optional<TypicalBattle> Odds::Typical(engine::Outcome outcome) const {
  int64_t to_median = (Count(outcome) + 1) / 2;
  for (const auto& [duration_ms, group] : GroupsOf(outcome)) {
    to_median -= group.battles;
    if (to_median <= 0) return TypicalBattle{group.first_seed, duration_ms};
  }
  return std::nullopt;
}

}  // namespace lanesim::batch
