// Fits a ladder's battles into a budget.
//
// Each deck has a row: it meets the decks that follow it in its band's ring.
// Its variants meet the first of those, on the same seeds.

#ifndef LANESIM_SIM_META_SCHEDULE_H_
#define LANESIM_SIM_META_SCHEDULE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/meta/measured_entries.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// The variants of one deck that measure one subject.
struct VariantSet {
  Holding holding;
  // Whether taking it out leaves no deck, which loses without a battle.
  bool forfeits = false;
  // MeasuredEntries to put in its place.
  std::vector<int> peers;
};

// `population` must outlive it. Immutable, so threads may share one.
class Schedule {
 public:
  struct Scope {
    // The subjects to probe. Absent means all.
    std::optional<std::vector<int>> entries = std::nullopt;
    // Whether a deck with nothing to probe has no row.
    bool holders_only = false;
  };

  // InvalidArgument if `budget` cannot give each row an opponent.
  static absl::StatusOr<Schedule> Create(const Population& population,
                                         int64_t budget, const Scope& scope);

  const Population& population() const { return *population_; }
  // The most in a row, and of those the most that its variants meet.
  int opponents() const { return opponents_; }
  int paired_opponents() const { return paired_opponents_; }
  // Whether each of a probe's peers meets all of those. If not, they take
  // turns.
  bool every_peer() const { return every_peer_; }
  bool all_pairs() const { return opponents_ == max_opponents_; }
  int64_t base_battles() const { return BaseBattles(opponents_); }
  int64_t paired_battles() const;

  // The rows, in lots that are worth a request each.
  const std::vector<std::vector<int>>& chunks() const { return chunks_; }
  std::vector<VariantSet> VariantSetsOf(int member) const;
  int64_t BattlesOf(int member) const;

 private:
  explicit Schedule(const Population& population) : population_(&population) {}

  // A holding that is in scope, and how many players before this one have it.
  struct Candidate {
    Holding holding;
    int rank = 0;
    bool forfeits = false;
  };

  void FindCandidates(const Scope& scope);
  void FitPairs(int64_t budget);
  void CutChunks();
  int64_t BaseBattles(int opponents) const;
  int64_t PairedBattlesOf(int member) const;

  const Population* population_;
  std::vector<int> rows_;
  // By member.
  std::vector<std::vector<Candidate>> candidates_;
  int max_opponents_ = 0;
  int opponents_ = 0;
  int paired_opponents_ = 0;
  // The most holders that are probed for one subject.
  int holders_ = 0;
  bool every_peer_ = false;
  std::vector<std::vector<int>> chunks_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_SCHEDULE_H_
