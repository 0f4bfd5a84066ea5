// Keeps the results of variants, opponent by opponent. Par, pairs and fits need
// them, since those decide how to sum the results only after seeing them all.
// The log holds a bounded sample: four bytes for each meeting, in at most
// kMaxLoggedHolders decks of each entry.

#ifndef LANESIM_SIM_META_SWAP_LOG_H_
#define LANESIM_SIM_META_SWAP_LOG_H_

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

inline constexpr int kMaxLoggedHolders = 2000;

// The result of a variant against one opponent.
struct SwapMeeting {
  // Returns the score that the variant lost.
  double loss() const { return quarters / 4.0; }

  // These three are as in v1::MetaSwaps.
  uint32_t opponent : 16 = 0;
  uint32_t halves : 12 = 0;
  int32_t quarters : 4 = 0;
};

// The results of one variant of a deck.
struct Swap {
  static constexpr int kRemoved = -1;

  // Adds a battle, in which the variant lost a score of `loss`. It joins the
  // last meeting if that was with the same opponent.
  void AddBattle(uint32_t opponent, uint32_t halves, double loss) {
    const auto quarters = static_cast<int>(4 * loss);
    if (meetings.empty() || meetings.back().opponent != opponent) {
      meetings.push_back({opponent, halves, quarters});
    } else {
      meetings.back().halves += halves;
      meetings.back().quarters = (meetings.back().quarters + quarters) / 2;
    }
  }
  // Returns how many halves of a meeting all of its meetings stand for.
  int Halves() const;

  // The index of the entry that took the place, or kRemoved.
  int stand_in = kRemoved;
  std::vector<SwapMeeting> meetings = {};
};

// `population` must outlive the log. Not thread-safe.
class SwapLog {
 public:
  // Maps each holder of an entry to its swaps, of which the removal is first.
  using Holders = std::map<int, std::vector<Swap>>;

  explicit SwapLog(const Population& population)
      : population_(&population), holders_(population.entries().size()) {}

  // Logs all of a holder's swaps of one entry. Of a swap with many meetings, it
  // keeps an even sample.
  void Add(int holder, int entry_index, std::vector<Swap> swaps);

  const Holders& Of(int entry_index) const { return holders_[entry_index]; }

  // Tallies the losses of some of a holder's swaps as one row. `adjust` turns a
  // swap into an amount to add to its losses, and a share.
  JackknifeTally Tally(
      int holder, std::span<const Swap> swaps,
      absl::FunctionRef<Observation(const Swap&)> adjust) const;
  JackknifeTally Tally(int holder, std::span<const Swap> swaps) const {
    return Tally(holder, swaps,
                 [](const Swap& /*swap*/) { return Observation(); });
  }

  void Save(v1::MetaPart& part) const;
  // Adds a swap that Save wrote. Returns whether it fits the population.
  bool Restore(const v1::MetaSwaps& saved);

 private:
  const Population* population_;
  std::vector<Holders> holders_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_SWAP_LOG_H_
