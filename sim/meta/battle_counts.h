// Accumulates the results of a schedule's battles, which are then dropped but
// for the sample in the SwapLog. The sums are integers, so the counts of the
// shards add up exactly to those of an unsharded run.

#ifndef LANESIM_SIM_META_BATTLE_COUNTS_H_
#define LANESIM_SIM_META_BATTLE_COUNTS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/population.h"
#include "sim/meta/swap_log.h"

namespace lanesim::meta {

// Names what a tally measures. Part files store these values, so they must not
// change.
enum class Measure : uint8_t {
  // These are indexed by measured entry. The last two are the score that a deck
  // loses if the entry is removed, or is replaced by a peer.
  kWinRate,
  kDuration,
  kRemoval,
  kReplacement,
  // kArchetype is an archetype's score against all others, indexed by
  // archetype. kMatchup is that of a against b, at a * kArchetypeCount + b.
  kArchetype,
  kMatchup,
  // The rates of draws and time-outs, and the leading side's score, at index 0.
  kDraws,
  kTimeOuts,
  kLeader,
  // These two only label the deck records and the histograms in a part file.
  kDecks,
  kHistogram,
  // This is indexed by measured entry. It is the share of meetings in which
  // removing the entry changes a battle's outcome or duration.
  kChanged,
  // This one has no tally, since it is derived from the SwapLog.
  kOverPar,
};

// Sums up one deck's battles, on whichever side it played them.
struct DeckRecord {
  void Add(double score, double opponent_weight);
  // These two need at least one battle.
  double score() const;
  double weighted_score() const;

  int64_t battles = 0;
  int64_t wins = 0;
  int64_t draws = 0;
  // These fixed-point sums weight each battle by the opponent's weight.
  int64_t weighted_points = 0;
  int64_t weight = 0;
};

// `population` must outlive the counts. Not thread-safe.
class BattleCounts {
 public:
  static constexpr int kAllBands = -1;

  explicit BattleCounts(const Population& population);

  void Add(Measure measure, int index, int band, const JackknifeTally& row) {
    tallies_[{measure, index, band}] += row;
  }
  // Adds the battles to the records of the members `a` and `b`, and to the
  // histogram of durations.
  void AddMeeting(int a, int b, const MeetingResult& meeting);

  // Returns the measure's mean and its jackknife replicates, or nothing if no
  // battle was counted for it.
  std::optional<Replicates> Resample(Measure measure, int index,
                                     int band = kAllBands) const;
  const Population& population() const { return *population_; }
  SwapLog& swaps() { return swaps_; }
  const SwapLog& swaps() const { return swaps_; }
  // The records are indexed by member.
  const std::vector<DeckRecord>& decks() const { return decks_; }
  // Returns the band's members, sorted by weighted score with the best first. A
  // deck that played nothing has no score, and is left out.
  std::vector<int> Ranking(int band) const;
  int bin_ms() const { return bin_ms_; }
  // Returns the histogram of battle durations, in bins of bin_ms().
  std::vector<int64_t> Durations(int band = kAllBands) const;

  void Save(v1::MetaPart& part) const;
  // Adds the sums that Save wrote for the same job. Returns DataLoss if their
  // shape does not fit the population.
  absl::Status Add(const v1::MetaPart& part);

 private:
  using Key = std::tuple<Measure, int, int>;

  bool AddSums(const v1::MetaSums& sums);

  const Population* population_;
  std::map<Key, JackknifeTally> tallies_;
  SwapLog swaps_;
  std::vector<DeckRecord> decks_;
  int bin_ms_;
  // Each band has one histogram.
  std::vector<std::vector<int64_t>> durations_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BATTLE_COUNTS_H_
