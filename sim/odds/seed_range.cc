#include "sim/odds/seed_range.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace lanesim::odds {

ShareEstimate ShareOfRange(int64_t count, int64_t battles,
                           uint64_t first_seed) {
  constexpr double kZSquared = 1.959964 * 1.959964;
  // A seed at either end may lack its partner, and so weighs half as much as a
  // pair. Kish's effective sample size allows for that.
  const int64_t pairs = (battles - static_cast<int64_t>(first_seed & 1)) / 2;
  const double samples =
      1.0 * battles * battles / static_cast<double>(battles + 2 * pairs);

  const double share = static_cast<double>(count) / battles;
  const double middle = samples * share + kZSquared / 2;
  const double reach =
      std::sqrt(kZSquared * (samples * share * (1 - share) + kZSquared / 4));
  return {share,
          std::clamp((middle - reach) / (samples + kZSquared), 0.0, share),
          std::clamp((middle + reach) / (samples + kZSquared), share, 1.0)};
}

void SeedRange::OnBattle(const engine::BattleResult& result,
                         const batch::UnitResults& /*units*/) {
  tally_.Add(result, /*weight=*/1);
  tally_.AddSeed({first_seed_ + battles_++, result});
}

}  // namespace lanesim::odds
