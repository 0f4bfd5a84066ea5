// Decides which battles a study plays within its budget.
//
// Each deck plays the decks that follow it in its band's ring. These are the
// base battles. To measure an entry, variants of the deck play the first few of
// the same opponents on the same seeds. These are the paired battles, which are
// compared with the base battles. A deck's battles of both kinds are its "row".

#ifndef LANESIM_SIM_META_SCHEDULE_H_
#define LANESIM_SIM_META_SCHEDULE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/meta/measured_entries.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// Describes the variants of one deck that measure one entry: the deck without
// the entry, and the deck with each of `peers` and `others` in its place.
struct VariantSet {
  Holding holding;
  // Removing a deck's only unit leaves no deck, which loses without a battle.
  bool forfeits = false;
  // Whether the results go into the SwapLog.
  bool logged = false;
  // These are indexes of measured entries. The others are stand-ins of the
  // entry's scale that are not its peers. They link the ranks to each other.
  std::vector<int> peers = {};
  std::vector<int> others = {};
};

// `population` must outlive the schedule. Immutable, so threads may share one.
class Schedule {
 public:
  struct Scope {
    // The indexes of the entries that get variants. If it is absent, all do.
    std::optional<std::vector<int>> entries = std::nullopt;
    // If this is set, a deck that holds none of those entries gets no row.
    bool holders_only = false;
  };

  // Returns InvalidArgument if `budget`, in battles, is too small to give each
  // row an opponent.
  static absl::StatusOr<Schedule> Create(const Population& population,
                                         int64_t budget, const Scope& scope);

  const Population& population() const { return *population_; }
  // These return the most opponents that a deck plays, and how many of those
  // its variants play.
  int opponents() const { return opponents_; }
  int paired_opponents() const { return paired_opponents_; }
  // These return how many of a member's opponents its variants play, and how
  // many of those are divided among the `others`.
  int PairedOpponentsOf(int member) const;
  int OpponentsOfOthers(int member) const;
  // Returns whether every peer plays all the paired opponents. Otherwise those
  // opponents are divided among a random sample of the peers.
  bool every_peer() const { return every_peer_; }
  // Returns whether each deck plays every other deck of its band.
  bool all_pairs() const { return opponents_ == max_opponents_; }
  int64_t base_battles() const { return BaseBattles(opponents_); }
  int64_t paired_battles() const;

  // Returns the members that have rows, in chunks that each make one batch
  // request. The chunks do not depend on the number of threads or shards.
  const std::vector<std::vector<int>>& chunks() const { return chunks_; }
  std::vector<VariantSet> VariantSetsOf(int member) const;
  int64_t BattlesOf(int member) const;

 private:
  explicit Schedule(const Population& population) : population_(&population) {}

  // One entry of one deck that could get variants. It gets them if fewer than
  // max_holders_ earlier decks hold the entry.
  struct Candidate {
    Holding holding;
    int earlier_holders = 0;
    bool forfeits = false;
  };

  void FindCandidates(const Scope& scope);
  void FindOthers();
  void FitPairs(int64_t budget);
  void CutChunks();
  int64_t BaseBattles(int opponents) const;
  int64_t PairedBattlesOf(int member) const;

  const Population* population_;
  std::vector<int> rows_;
  // The outer index is the member.
  std::vector<std::vector<Candidate>> candidates_;
  // The outer index is the entry. These are all that `others` are drawn from.
  std::vector<std::vector<int>> others_;
  int max_opponents_ = 0;
  int opponents_ = 0;
  int paired_opponents_ = 0;
  // An entry gets variants in at most this many decks.
  int max_holders_ = 0;
  bool every_peer_ = false;
  std::vector<std::vector<int>> chunks_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_SCHEDULE_H_
