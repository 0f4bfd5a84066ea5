#include "sim/meta/report/decisive_share.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>

namespace lanesim::meta {
namespace {

constexpr double kUselessShare = 0.001;
// An entry that decides 2% of its meetings goes unnoticed in this many only
// once in 50 times.
constexpr int64_t kLeastMeetings = 200;

}  // namespace

std::optional<DecisiveShare> DecisiveShareOf(const BattleCounts& counts,
                                             int entry_index) {
  int64_t meetings = 0;
  int64_t unchanged = 0;
  for (const auto& [holder, swaps] : counts.swaps().Of(entry_index)) {
    const std::string& losses = swaps.front().losses;
    meetings += std::ssize(losses);
    unchanged += std::ranges::count(losses, 0);
  }
  const auto removal = counts.Resample(Measure::kRemoval, entry_index);
  if (meetings == 0 || !removal) return std::nullopt;
  const double share = static_cast<double>(meetings - unchanged) / meetings;
  return DecisiveShare{share, share <= kUselessShare &&
                                  meetings >= kLeastMeetings &&
                                  !removal->thin()};
}

}  // namespace lanesim::meta
