// Keeps the results of variants, opponent by opponent. Par, pairs and fits need
// them, since those decide how to sum the results only after seeing them all.
// The log holds a bounded sample: a byte for each pair of battles, in at most
// kMaxLoggedHolders decks of each entry.

#ifndef LANESIM_SIM_META_SWAP_LOG_H_
#define LANESIM_SIM_META_SWAP_LOG_H_

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "lanesim/v1/meta_part.pb.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

inline constexpr int kMaxLoggedHolders = 2000;

// The results of one variant of a deck.
struct Swap {
  static constexpr int kRemoved = -1;

  // Returns the score that the variant lost against its `i`-th opponent.
  double Loss(size_t i) const {
    return static_cast<signed char>(losses[i]) / 4.0;
  }

  // The index of the entry that took the place, or kRemoved.
  int stand_in = kRemoved;
  // These two are as in v1::MetaSwaps.
  int first_opponent = 0;
  std::string losses;
};

// `population` must outlive the log. Not thread-safe.
class SwapLog {
 public:
  // Maps each holder of an entry to its swaps, of which the removal is first.
  using Holders = std::map<int, std::vector<Swap>>;

  explicit SwapLog(const Population& population)
      : population_(&population), holders_(population.entries().size()) {}

  // `losses` holds the score that the variant lost against each of the holder's
  // opponents, from `first_opponent` on.
  void Add(int holder, int entry_index, int stand_in, size_t first_opponent,
           std::span<const double> losses);

  const Holders& Of(int entry_index) const { return holders_[entry_index]; }

  // Tallies the losses of some of a holder's swaps as one row. `adjust` turns a
  // swap into an amount to add to its losses, and a share.
  JackknifeTally Tally(
      int holder, std::span<const Swap> swaps,
      absl::FunctionRef<Observation(const Swap&)> adjust) const;

  void Save(v1::MetaPart& part) const;
  // Adds a swap that Save wrote. Returns whether it fits the population.
  bool Restore(const v1::MetaSwaps& saved);

 private:
  const Population* population_;
  std::vector<Holders> holders_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_SWAP_LOG_H_
