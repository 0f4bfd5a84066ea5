// Estimates a weighted mean over battles, with a delete-a-group jackknife for
// its interval (docs/statistics.md). Each battle has a "holder", the deck that
// is measured, and an opponent. A group holds all the decks of some players.
// Leaving it out drops every battle in which either deck belongs to it.
//
// A tally is a fixed number of integers. So tallies add up to the same sum in
// any order, on any number of threads or shards, and memory does not grow with
// the number of battles.

#ifndef LANESIM_SIM_META_JACKKNIFE_H_
#define LANESIM_SIM_META_JACKKNIFE_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "lanesim/v1/estimate.pb.h"
#include "sim/meta/population.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {

// Stands for leaving out no group.
inline constexpr int kNoGroup = -1;

// Holds an estimate, and how far it shifts when each group of decks is left
// out.
struct Replicates {
  // Returns `factor` times this estimate plus `other_factor` times `other`. The
  // shifts are combined group by group, which keeps their correlation.
  Replicates Combine(double factor, const Replicates& other,
                     double other_factor) const;
  Replicates Scaled(double factor) const;
  bool thin() const;
  v1::Estimate ToEstimate(Bounds bounds) const;
  // Works like ToEstimate for a figure from 0 to 1, and allows for unseen
  // players.
  v1::Estimate ToShare() const;
  // Works like ToEstimate for a difference of scores that a few players may
  // carry alone. It lengthens the interval on the side of their skew.
  v1::Estimate ToSkewedDifference() const;

  double value = 0;
  std::array<double, kGroups> shifts = {};
  int holders = 0;
  // These are the effective numbers of players and of groups among the holders,
  // given their weights. They are 0 if leaving out one group leaves no data.
  double players = 0;
  double groups = 0;
  // The number of groups that have a holder, however light.
  int filled_groups = 0;
};

// Holds one holder's figure against one opponent.
struct Observation {
  // The value must be from -4 to 4.
  double value = 0;
  // A factor on the observation's weight, so 0 leaves it out.
  double share = 1;
};

// Durations are tallied as fractions of this, the longest possible battle.
inline constexpr double kLongestBattleMs = 3'000'000;

class JackknifeTally {
 public:
  static constexpr size_t kWords = 3 * kGroups + 7;

  JackknifeTally() = default;
  // Restores a tally from the words() of another.
  explicit JackknifeTally(std::span<const int64_t> words) {
    std::ranges::copy(words, words_.begin());
  }

  // Tallies one holder against its opponents. `observation` is called with each
  // index into `opponents`.
  JackknifeTally(const Population& population, int holder,
                 std::span<const int> opponents,
                 absl::FunctionRef<Observation(size_t)> observation);

  JackknifeTally& operator+=(const JackknifeTally& other);

  // Returns nothing if no observation had any weight.
  std::optional<Replicates> Resample() const;
  // Leaving out both of an observation's groups counts its own noise twice.
  // This works like Resample, but counts it once. That matters for a figure
  // that has few observations for each holder.
  std::optional<Replicates> ResampleNoiseOnce() const;

  // Returns the mean of the observations, with their total weight as its share.
  // It leaves out that group, unless it is kNoGroup.
  Observation MeanWithout(int group) const;

  std::span<const int64_t> words() const { return words_; }

 private:
  std::array<int64_t, kWords> words_ = {};
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_JACKKNIFE_H_
