#include "sim/meta/schedule.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/format.h"
#include "sim/catalog/placements.h"
#include "sim/meta/battle_sample.h"
#include "sim/meta/swap_log.h"

namespace lanesim::meta {
namespace {

// Setting a variant up costs as much as a few battles, so each should play at
// least this many. If the budget is too small for that, common entries are
// measured in fewer decks.
constexpr int kBattlesPerVariant = 8;
// The other stand-ins only link the ranks, so they share at most this many.
constexpr int kMaxBattlesOfOthers = 64;
// Every peer is tried if that takes at most half of what the base battles
// leave. Their results are averaged, so each plays only this share of a sample.
constexpr int kPeerPct = 60;
// Every variant plays every battle if the budget covers that this many times.
constexpr int kAmple = 8;
// All pairs meet under both leaders if that takes at most kAllPairedPct of the
// budget, and otherwise in one battle if that takes at most kAllPairsPct. Else
// the base battles start with kSamplePct, and later get whatever the paired
// battles leave.
constexpr int kAllPairedPct = 35;
constexpr int kAllPairsPct = 50;
constexpr int kSamplePct = 30;
// Where not all pairs meet, one meeting in this many is a pair of battles.
// Those measure the leader's advantage.
constexpr int kMeetingsPerPair = 8;
// A chunk ends with the row that takes it past either limit.
constexpr int64_t kChunkBattles = 300'000;
constexpr int64_t kChunkDecks = 6'000;

// Returns the greatest number from `least` to `most` that fits, or `least` if
// none does. It searches by bisection.
int GreatestThatFits(int least, int most, absl::FunctionRef<bool(int)> fits) {
  while (least < most) {
    const int middle = most - (most - least) / 2;
    if (fits(middle)) {
      least = middle;
    } else {
      most = middle - 1;
    }
  }
  return least;
}

// Returns whether an entry tries the other stand-ins in a holder that comes
// after that many others. A common entry has holders to spare, so most of them
// do not.
bool TriesOthers(int earlier_holders) {
  constexpr int kFirstHolders = 32;
  return earlier_holders < kFirstHolders ||
         (earlier_holders < kMaxLoggedHolders && earlier_holders % 4 == 0);
}

// Returns the size beyond which a sample of the battles with that many
// opponents hardly narrows an interval, since the decks differ far more than
// the battles of one deck do.
int EnoughBattles(int opponents) { return 20 + opponents / 2; }

// Keeps as many random entries as can share that many battles.
void KeepSample(int battles, random::Random random, std::vector<int>& list) {
  random.Shuffle(list);
  list.resize(
      std::min<size_t>(list.size(), std::max(1, battles / kBattlesPerVariant)));
  list.shrink_to_fit();
}

}  // namespace

absl::StatusOr<Schedule> Schedule::Create(const Population& population,
                                          int64_t budget, const Scope& scope) {
  Schedule schedule(population);
  schedule.focus_ = scope.focus;
  schedule.main_entry_ = scope.main_entry;
  schedule.FindCandidates(scope);
  schedule.FindOthers();
  // The first meeting of each row must leave some battles for the variants.
  const int64_t rows = std::ssize(schedule.rows_);
  if (const int64_t least = (10 * rows + 2) / 3; budget < least) {
    // The schedule may have been given only a share of the job's budget.
    const int64_t shares =
        (population.job().budget() + budget - 1) / std::max<int64_t>(budget, 1);
    return absl::InvalidArgumentError(absl::StrCat(
        "--budget is too small for ", text::FormatCount(rows, "deck"), "; ",
        least * shares, " is enough"));
  }
  schedule.FitBase(budget);
  if (scope.focus == Focus::kAll) schedule.FitVariants(budget);
  schedule.FitOpponents(budget - schedule.paired_battles());
  schedule.CutChunks();
  return schedule;
}

void Schedule::FindCandidates(const Scope& scope) {
  const Population& population = *population_;
  std::vector<int> holders(population.entries().size());
  std::vector<bool> in_scope(holders.size(), !scope.entries);
  for (const int index : scope.entries.value_or(std::vector<int>()))
    in_scope[index] = true;
  candidates_.resize(population.size());
  for (const int member : population.active_members()) {
    for (const Holding& holding : population[member].holdings) {
      if (!in_scope[holding.entry_index]) continue;
      const bool forfeits =
          population.entries()[holding.entry_index].kind ==
              v1::ENTRY_KIND_UNIT &&
          catalog::PlacementCount(*population[member].deck) == 1;
      candidates_[member].push_back(
          {holding, holders[holding.entry_index]++, forfeits});
    }
    if (scope.holders_only && candidates_[member].empty()) continue;
    rows_.push_back(member);
    max_opponents_ = std::max(max_opponents_, population.MaxOpponents(member));
  }
}

void Schedule::FindOthers() {
  const MeasuredEntries& entries = population_->entries();
  for (int index = 0; index < entries.size(); ++index) {
    std::erase_if(others_.emplace_back(entries.ScaleOf(index).stand_ins),
                  [&](int other) {
                    return other == index || entries.PeersOf(index).Has(other);
                  });
  }
}

void Schedule::FitBase(int64_t budget) {
  opponents_ = max_opponents_;
  all_paired_ = true;
  if (focus_ != Focus::kAll || base_battles() <= budget * kAllPairedPct / 100)
    return;
  all_paired_ = false;
  if (base_battles() > budget * kAllPairsPct / 100)
    FitOpponents(budget * kSamplePct / 100);
}

void Schedule::FitOpponents(int64_t battles) {
  const int least = std::max(variant_opponents_, std::min(1, max_opponents_));
  opponents_ = max_opponents_;
  if (base_battles() <= battles) return;
  opponents_ = GreatestThatFits(least, max_opponents_, [&](int opponents) {
    opponents_ = opponents;
    return base_battles() <= battles;
  });
}

void Schedule::FitVariants(int64_t budget) {
  const int64_t most_in_full = budget / kAmple - base_battles();
  budget -= base_battles();
  const auto fits_with = [&](int& setting) {
    return [&](int value) {
      setting = value;
      return paired_battles() <= budget;
    };
  };
  // A SwapMeeting numbers its opponent in 16 bits.
  variant_opponents_ =
      std::min<int>(opponents_, std::numeric_limits<uint16_t>::max());
  sample_size_ = 2 * variant_opponents_;
  max_holders_ = population_->size();
  every_peer_ = in_full_ = true;
  const int64_t battles_in_full = paired_battles();
  main_in_full_ = main_entry_.has_value() && battles_in_full <= budget;
  if (battles_in_full <= most_in_full) return;
  in_full_ = false;
  if (main_in_full_ || paired_battles() <= budget / 2) return;
  every_peer_ = false;
  sample_size_ = GreatestThatFits(std::min(kBattlesPerVariant, sample_size_),
                                  sample_size_, fits_with(sample_size_));
  max_holders_ = GreatestThatFits(0, max_holders_, fits_with(max_holders_));
}

void Schedule::CutChunks() {
  const Population& population = *population_;
  // Rows of one band share opponents, so keeping them together saves setting
  // those decks up again.
  std::ranges::stable_sort(rows_, {},
                           [&](int member) { return population[member].band; });
  const int64_t decks_per_variant_set =
      sample_size_ == 0
          ? 0
          : 1 + std::min(2 * (sample_size_ / kBattlesPerVariant + 1), 24);
  int64_t battles = kChunkBattles;
  int64_t decks = 0;
  for (const int member : rows_) {
    if (battles >= kChunkBattles || decks >= kChunkDecks) {
      chunks_.emplace_back();
      battles = decks = 0;
    }
    chunks_.back().push_back(member);
    battles += BattlesOf(member);
    decks += 1 + decks_per_variant_set * std::ssize(candidates_[member]);
  }
}

int Schedule::OpponentsOf(int member) const {
  const int others = population_->MaxOpponents(member);
  if (focus_ != Focus::kSharedBase) return std::min(opponents_, others);
  // Of two decks that are opposite in the ring, the earlier is side A.
  const bool early = (*population_)[member].ring_position <= others / 2;
  return std::min(opponents_, (others + (early ? 1 : 0)) / 2);
}

int Schedule::PairedMeetingsOf(int member) const {
  const int opponents = OpponentsOf(member);
  if (all_paired_) return opponents;
  if (opponents == population_->MaxOpponents(member)) return 0;
  return (opponents - 1) / kMeetingsPerPair + 1;
}

bool Schedule::HoldsMainEntry(int member) const {
  return main_entry_ &&
         (*population_)[member].HoldingOf(*main_entry_) != nullptr;
}

int Schedule::VariantOpponentsOf(int member) const {
  return std::min({variant_opponents_, population_->MaxOpponents(member),
                   sample_size_ * kMaxMeetingsPerBattle});
}

int Schedule::UsualSampleSizeOf(int member) const {
  const int opponents = VariantOpponentsOf(member);
  const int most = std::min(sample_size_, (all_paired_ ? 2 : 1) * opponents);
  return in_full_ ? most : std::min(most, EnoughBattles(opponents));
}

int Schedule::SampleSizeOf(int member) const {
  if (!HoldsMainEntry(member)) return UsualSampleSizeOf(member);
  const int all = (all_paired_ ? 2 : 1) * VariantOpponentsOf(member);
  return main_in_full_ ? all : std::min(2 * UsualSampleSizeOf(member), all);
}

VariantSet Schedule::Sized(int member, const Candidate& candidate) const {
  const int entry_index = candidate.holding.entry_index;
  const int battles = main_entry_ == entry_index ? SampleSizeOf(member)
                                                 : UsualSampleSizeOf(member);
  const int least = std::min(kBattlesPerVariant, battles);
  VariantSet set = {.holding = candidate.holding,
                    .forfeits = candidate.forfeits,
                    .logged = candidate.earlier_holders < kMaxLoggedHolders,
                    .removal_battles = battles};
  const auto peers =
      static_cast<int>(population_->entries().PeersOf(entry_index).size());
  const bool in_full =
      in_full_ || (main_in_full_ && main_entry_ == entry_index);
  const int each =
      in_full ? battles : std::max(battles * kPeerPct / 100, least);
  if (peers > 0)
    set.peer_battles = std::max(battles, every_peer_ ? peers * each : 0);
  if (TriesOthers(candidate.earlier_holders) && !others_[entry_index].empty())
    set.other_battles =
        std::min(battles, (in_full ? 2 : 1) * kMaxBattlesOfOthers);
  return set;
}

int Schedule::opponents_of_variants() const {
  int most = 0;
  for (const int member : rows_) {
    most = std::max(most,
                    std::min(SampleSizeOf(member), VariantOpponentsOf(member)));
  }
  return most;
}

int64_t Schedule::base_battles() const {
  int64_t battles = 0;
  for (const int member : rows_)
    battles += OpponentsOf(member) + PairedMeetingsOf(member);
  return battles;
}

int64_t Schedule::PairedBattlesOf(int member) const {
  int64_t battles = 0;
  for (const Candidate& candidate : candidates_[member]) {
    if (candidate.earlier_holders >= max_holders_) continue;
    const VariantSet set = Sized(member, candidate);
    battles += (set.forfeits ? 0 : set.removal_battles) + set.peer_battles +
               set.other_battles;
  }
  return battles;
}

int64_t Schedule::paired_battles() const {
  int64_t battles = 0;
  for (const int member : rows_) battles += PairedBattlesOf(member);
  return battles;
}

int64_t Schedule::BattlesOf(int member) const {
  return OpponentsOf(member) + PairedMeetingsOf(member) +
         PairedBattlesOf(member);
}

std::vector<VariantSet> Schedule::VariantSetsOf(int member) const {
  std::vector<VariantSet> variant_sets;
  for (const Candidate& candidate : candidates_[member]) {
    if (candidate.earlier_holders >= max_holders_) continue;
    const int entry_index = candidate.holding.entry_index;
    VariantSet& set = variant_sets.emplace_back(Sized(member, candidate));
    set.peers = population_->entries().PeersOf(entry_index).ToVector();
    if (!every_peer_) {
      KeepSample(
          set.peer_battles,
          population_->RandomFor(RandomStream::kPeers, member, entry_index),
          set.peers);
    }
    if (set.other_battles == 0) continue;
    set.others = others_[entry_index];
    KeepSample(
        set.other_battles,
        population_->RandomFor(RandomStream::kStandIns, member, entry_index),
        set.others);
  }
  return variant_sets;
}

}  // namespace lanesim::meta
