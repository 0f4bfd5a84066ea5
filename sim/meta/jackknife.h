// The mean of a figure over holders and their opponents, kept so that its
// interval can resample decks in both roles (docs/statistics.md).
//
// A tally is whole numbers of a fixed size. So tallies add up to the same sum
// in any order, on any number of threads or shards, and memory does not grow
// with the battles.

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

// A figure, and how it shifts when each group of decks is left out.
struct Replicates {
  // `factor` times this, plus `other_factor` times `other`.
  Replicates Combine(double factor, const Replicates& other,
                     double other_factor) const;
  Replicates Scaled(double factor) const;
  v1::Estimate ToEstimate(Bounds bounds) const;

  double value = 0;
  std::array<double, kGroups> shifts = {};
  int holders = 0;
  // What the holders are worth, given their weights. 0 if they share a group.
  double effective_holders = 0;
};

// One holder's figure against one opponent.
struct Observation {
  // From -1 to 1.
  double value = 0;
  // How much of the pairing counts. 0 leaves it out.
  double share = 1;
};

// Durations are tallied as fractions of this, the longest that rules allow.
inline constexpr double kLongestBattleMs = 3'000'000;

class JackknifeTally {
 public:
  static constexpr size_t kWords = 2 * kGroups + 4;

  JackknifeTally() = default;
  // `words` are those of another tally.
  explicit JackknifeTally(std::span<const int64_t> words) {
    std::ranges::copy(words, words_.begin());
  }

  // One holder's row. `cell` is given each index into `opponents`.
  JackknifeTally(const Population& population, int holder,
                 std::span<const int> opponents,
                 absl::FunctionRef<Observation(size_t)> observation);

  JackknifeTally& operator+=(const JackknifeTally& other);

  // Nothing if no cell counted.
  std::optional<Replicates> Resample() const;

  std::span<const int64_t> words() const { return words_; }

 private:
  std::array<int64_t, kWords> words_ = {};
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_JACKKNIFE_H_
