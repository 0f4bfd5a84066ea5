// All that is kept of a schedule's battles. Counts add up exactly, so those of
// the shards give those of the whole.

#ifndef LANESIM_SIM_META_BATTLE_COUNTS_H_
#define LANESIM_SIM_META_BATTLE_COUNTS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// The values are in part files.
enum class Measure : uint8_t {
  // Of a subject.
  kWinRate,
  kDuration,
  kRemoval,
  kReplacement,
  // Of an archetype against all others, and against one: a * kArchetypeCount +
  // b.
  kArchetype,
  kMatchup,
  // Of all decks, as subject 0.
  kDraws,
  kTimeOuts,
  kLeader,
  // These two are not tallies.
  kDecks,
  kHistogram,
};

// One deck's battles, on either side.
struct DeckRecord {
  void Add(double score, double opponent_weight);
  double score() const;
  double weighted_score() const;

  int64_t battles = 0;
  int64_t wins = 0;
  int64_t draws = 0;
  // In fixed point.
  int64_t weighted_points = 0;
  int64_t weight = 0;
};

// Not thread-safe.
class BattleCounts {
 public:
  static constexpr int kAllBands = -1;

  explicit BattleCounts(const Population& population);

  void Add(Measure measure, int entry_index, int band,
           const JackknifeTally& row) {
    tallies_[{measure, entry_index, band}] += row;
  }
  // To both decks' records, and to the durations.
  void AddPair(int a, int b, const PairedResult& pair);

  std::optional<Replicates> Resample(Measure measure, int entry_index,
                                     int band = kAllBands) const;
  const std::vector<DeckRecord>& decks() const { return decks_; }
  int bin_ms() const { return bin_ms_; }
  std::vector<int64_t> Durations(int band = kAllBands) const;

  void Save(v1::MetaPart& part) const;
  // Adds what Save wrote for the same job. DataLoss if it does not fit.
  absl::Status Add(const v1::MetaPart& part);

 private:
  using Key = std::tuple<Measure, int, int>;

  bool AddSums(const v1::MetaSums& sums);

  const Population* population_;
  std::map<Key, JackknifeTally> tallies_;
  std::vector<DeckRecord> decks_;
  int bin_ms_;
  // By band.
  std::vector<std::vector<int64_t>> durations_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BATTLE_COUNTS_H_
