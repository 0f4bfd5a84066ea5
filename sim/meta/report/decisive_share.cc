#include "sim/meta/report/decisive_share.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <set>
#include <vector>

namespace lanesim::meta {
namespace {

constexpr double kUselessShare = 0.001;
// If giants decide the battles, ordinary entries decide few. So a useless entry
// must also be clearly below this fraction of its scale's median share.
constexpr double kFractionOfMedian = 0.25;
// It takes many meetings to show so small a share. Fewer will do if the entry
// never changed a battle at all, not even its duration.
constexpr int64_t kLeastMeetings = 1000;
constexpr int64_t kLeastUnchangedMeetings = 200;

struct Removals {
  int64_t meetings = 0;
  // How many of those the removal would have decided, if they had been a plain
  // random sample.
  double decided = 0;
};

Removals CountRemovals(const BattleCounts& counts, int entry_index) {
  Removals removals;
  for (const auto& [holder, swaps] : counts.swaps().Of(entry_index)) {
    const Swap& removal = swaps.front();
    double decided_halves = 0;
    for (const SwapMeeting& meeting : removal.meetings)
      decided_halves += meeting.quarters != 0 ? meeting.halves : 0;
    removals.meetings += std::ssize(removal.meetings);
    removals.decided +=
        decided_halves / removal.Halves() * removal.meetings.size();
  }
  return removals;
}

double MedianShare(const BattleCounts& counts, const Scale& scale) {
  std::vector<double> shares;
  for (const int entry_index : scale.entries) {
    if (const auto share = DecisiveShare(counts, entry_index))
      shares.push_back(*share);
  }
  std::ranges::sort(shares);
  return shares.empty() ? 0 : shares[shares.size() / 2];
}

}  // namespace

std::optional<double> DecisiveShare(const BattleCounts& counts,
                                    int entry_index) {
  const auto [meetings, decided] = CountRemovals(counts, entry_index);
  if (meetings == 0) return std::nullopt;
  return decided / meetings;
}

std::set<int> UselessEntries(const BattleCounts& counts, const Scale& scale) {
  const double median = MedianShare(counts, scale);
  std::set<int> useless;
  for (const int entry_index : scale.entries) {
    const auto changed = counts.Resample(Measure::kChanged, entry_index);
    if (!changed || changed->thin()) continue;
    const auto [meetings, decided] = CountRemovals(counts, entry_index);
    // Adding 3 allows for bad luck, as the rule of three does.
    const bool negligible =
        meetings >= kLeastMeetings && decided <= kUselessShare * meetings &&
        decided + 3 <= kFractionOfMedian * median * meetings;
    if (negligible ||
        (changed->value == 0 && meetings >= kLeastUnchangedMeetings))
      useless.insert(entry_index);
  }
  return useless;
}

}  // namespace lanesim::meta
