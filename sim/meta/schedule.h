// Decides which battles a study plays within its budget.
//
// Each deck meets the decks that follow it in its band's ring, in one battle or
// in two. These are the base battles. To measure an entry, variants of the deck
// play a sample of them again (battle_sample.h), against the same opponents on
// the same seeds. These are the paired battles, which are compared with the
// base battles. A deck's battles of both kinds are its "row".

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
  // How many battles the removal plays, the peers in all, and the others in
  // all.
  int removal_battles = 0;
  int peer_battles = 0;
  int other_battles = 0;
};

// `population` must outlive the schedule. Immutable, so threads may share one.
class Schedule {
 public:
  // Says which battles the study needs.
  enum class Focus : uint8_t {
    kAll,
    // There are no variants, and each meeting is a pair of battles.
    kBase,
    // This is like kBase, but each meeting stands for both decks'
    // rows. So no two decks meet twice.
    kSharedBase,
  };

  struct Scope {
    // The indexes of the entries that get variants. If it is absent, all do.
    std::optional<std::vector<int>> entries = std::nullopt;
    // If this is set, a deck that holds none of those entries gets no row.
    bool holders_only = false;
    Focus focus = Focus::kAll;
    // If this is set, the schedule is played in several versions of the game
    // that differ in this entry. The closeness of its holders' battles in one
    // says little of the others, so its variants play twice as many instead.
    std::optional<int> main_entry = std::nullopt;
  };

  // Returns InvalidArgument if `budget`, in battles, is too small to give each
  // row an opponent.
  static absl::StatusOr<Schedule> Create(const Population& population,
                                         int64_t budget, const Scope& scope);

  const Population& population() const { return *population_; }
  // These return the most opponents that a deck plays, and the most that one of
  // its variants does.
  int opponents() const { return opponents_; }
  int opponents_of_variants() const;
  // Returns whether each deck plays every other deck of its band.
  bool all_pairs() const { return opponents_ == max_opponents_; }
  // Returns whether the main entry's variants play all of their decks' battles.
  // They do if the budget would cover that for every entry.
  bool main_in_full() const { return main_in_full_; }
  bool shares_meetings() const { return focus_ == Focus::kSharedBase; }
  // Returns whether every meeting is a pair of battles.
  bool all_paired() const { return all_paired_; }
  int64_t base_battles() const;
  int64_t paired_battles() const;

  // These return how many opponents a member meets, and with how many of the
  // first it has a pair of battles, one under each leader, and not just one.
  int OpponentsOf(int member) const;
  int PairedMeetingsOf(int member) const;
  bool HoldsMainEntry(int member) const;
  // These return from how many of the member's first opponents the variants'
  // battles are sampled, and the size of that sample.
  int VariantOpponentsOf(int member) const;
  int SampleSizeOf(int member) const;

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
  void FitBase(int64_t budget);
  void FitOpponents(int64_t battles);
  void FitVariants(int64_t budget);
  void CutChunks();
  // Returns the size of the sample for any entry but the main one.
  int UsualSampleSizeOf(int member) const;
  // Returns the set without its peers and others.
  VariantSet Sized(int member, const Candidate& candidate) const;
  int64_t PairedBattlesOf(int member) const;

  const Population* population_;
  std::vector<int> rows_;
  // The outer index is the member.
  std::vector<std::vector<Candidate>> candidates_;
  // The outer index is the entry. These are all that `others` are drawn from.
  std::vector<std::vector<int>> others_;
  Focus focus_ = Focus::kAll;
  std::optional<int> main_entry_;
  int max_opponents_ = 0;
  int opponents_ = 0;
  bool all_paired_ = false;
  // These limit VariantOpponentsOf and SampleSizeOf.
  int variant_opponents_ = 0;
  int sample_size_ = 0;
  // An entry gets variants in at most this many decks.
  int max_holders_ = 0;
  // Whether every peer is tried. Otherwise a random few share one sample.
  bool every_peer_ = false;
  // Whether every variant plays all of its deck's battles.
  bool in_full_ = false;
  bool main_in_full_ = false;
  std::vector<std::vector<int>> chunks_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_SCHEDULE_H_
