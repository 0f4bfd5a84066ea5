#include "sim/meta/report/scale_rating.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "sim/meta/stats/par.h"

namespace lanesim::meta {
namespace {

constexpr int kAllBands = BattleCounts::kAllBands;
constexpr size_t kListedNearPar = 3;

// Adds the values over par in one band, for a scale whose strengths are removal
// values. Entries that are `useless` have no say in par.
void RateByRemoval(const BattleCounts& counts, const Scale& scale,
                   const std::set<int>& useless, int band,
                   std::map<int, EntryRating>& ratings) {
  std::map<int, Replicates> removals;
  std::vector<int> voters;
  for (const int entry_index : scale.entries) {
    const auto removal = counts.Resample(Measure::kRemoval, entry_index, band);
    if (!removal) continue;
    removals[entry_index] = *removal;
    if (!removal->thin() && !useless.contains(entry_index))
      voters.push_back(entry_index);
  }
  if (voters.size() < 2) return;
  const auto votes_without = [&](int group) {
    std::vector<RankedStrength> votes;
    for (const int voter : voters) {
      const Replicates& removal = removals[voter];
      votes.push_back(
          {0, removal.value + (group == kNoGroup ? 0 : removal.shifts[group])});
    }
    return votes;
  };
  const Par par(votes_without(kNoGroup));
  Replicates level = {.value = par.Of(0)};
  for (int group = 0; group < kGroups; ++group)
    level.shifts[group] =
        par.Refitted(votes_without(group)).Of(0) - level.value;
  for (const auto& [entry_index, removal] : removals) {
    Replicates& value = ratings[entry_index].values[band] = removal;
    value.value -= level.value;
    std::ranges::transform(value.shifts, level.shifts, value.shifts.begin(),
                           std::minus());
  }
  if (band != kAllBands) return;
  const ParSway sway(par, votes_without(kNoGroup));
  for (auto& [entry_index, rating] : ratings)
    rating.sway =
        sway.Of(0, std::ranges::find(voters, entry_index) - voters.begin());
}

void ListNearPar(const Scale& scale, std::map<int, EntryRating>& ratings) {
  std::vector<std::pair<double, int>> strengths;
  for (const int entry_index : scale.stand_ins) {
    const auto found = ratings.find(entry_index);
    if (found == ratings.end()) continue;
    const Replicates& value = found->second.values.at(kAllBands);
    if (!value.thin())
      strengths.emplace_back(found->second.par + value.value, entry_index);
  }
  for (auto& [entry_index, rating] : ratings) {
    std::ranges::sort(strengths, {}, [par = rating.par](const auto& each) {
      return std::pair(std::abs(each.first - par), each.second);
    });
    for (const auto& [strength, other] : strengths) {
      if (other != entry_index && rating.near_par.size() < kListedNearPar)
        rating.near_par.push_back(other);
    }
  }
}

}  // namespace

std::map<int, EntryRating> RateScale(const BattleCounts& counts,
                                     const Scale& scale,
                                     const std::set<int>& useless) {
  std::map<int, EntryRating> ratings;
  if (scale.by_removal) {
    for (int band = kAllBands; band < std::ssize(counts.population().bands());
         ++band)
      RateByRemoval(counts, scale, useless, band, ratings);
  } else {
    ratings = RateBySwaps(counts, scale, useless);
  }
  std::erase_if(ratings, [](const auto& each) {
    return !each.second.values.contains(kAllBands);
  });
  ListNearPar(scale, ratings);
  return ratings;
}

}  // namespace lanesim::meta
