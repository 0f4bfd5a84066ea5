#include "sim/meta/report/decisive_share.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>

namespace lanesim::meta {
namespace {

constexpr double kUselessShare = 0.001;
// It takes many meetings to show so small a share. Fewer will do if the entry
// never changed a battle at all, not even its duration.
constexpr int64_t kLeastMeetings = 1000;
constexpr int64_t kLeastUnchangedMeetings = 200;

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
  const auto changed = counts.Resample(Measure::kChanged, entry_index);
  if (meetings == 0 || !changed) return std::nullopt;
  const double share = static_cast<double>(meetings - unchanged) / meetings;
  const bool enough = !changed->thin() &&
                      meetings >= (changed->value == 0 ? kLeastUnchangedMeetings
                                                       : kLeastMeetings);
  return DecisiveShare{share, enough && share <= kUselessShare};
}

}  // namespace lanesim::meta
