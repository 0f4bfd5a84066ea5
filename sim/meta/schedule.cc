#include "sim/meta/schedule.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/format.h"
#include "sim/catalog/placements.h"
#include "sim/meta/swap_log.h"

namespace lanesim::meta {
namespace {

// Setting a variant up costs as much as a few battles, so each should play at
// least this many opponents. If the budget is too small for that, common
// entries are measured in fewer decks.
constexpr int kOpponentsPerVariant = 8;
// The other stand-ins only link the ranks, so they share half as many opponents
// as a peer has, up to this many.
constexpr int kMaxOpponentsOfOthers = 48;
// All pairs are played if that takes at most kAllPairsPct of the budget.
// Otherwise the base battles start with kSamplePct, and later get whatever the
// paired battles leave.
constexpr int kAllPairsPct = 60;
constexpr int kSamplePct = 30;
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

// Keeps as many random entries as can share that many opponents.
void KeepSample(int opponents, random::Random random, std::vector<int>& list) {
  random.Shuffle(list);
  list.resize(std::min<size_t>(list.size(),
                               std::max(1, opponents / kOpponentsPerVariant)));
  list.shrink_to_fit();
}

}  // namespace

absl::StatusOr<Schedule> Schedule::Create(const Population& population,
                                          int64_t budget, const Scope& scope) {
  Schedule schedule(population);
  schedule.FindCandidates(scope);
  schedule.FindOthers();
  const auto opponents_for = [&](int64_t battles) {
    return GreatestThatFits(std::min(1, schedule.max_opponents_),
                            schedule.max_opponents_, [&](int opponents) {
                              return schedule.BaseBattles(opponents) <= battles;
                            });
  };
  if (schedule.BaseBattles(1) > budget * kAllPairsPct / 100) {
    return absl::InvalidArgumentError(
        absl::StrCat("--budget is too small for ",
                     text::FormatCount(std::ssize(schedule.rows_), "deck"),
                     "; allow at least 10 battles for each"));
  }
  schedule.opponents_ = opponents_for(budget * kAllPairsPct / 100);
  if (!schedule.all_pairs())
    schedule.opponents_ = opponents_for(budget * kSamplePct / 100);
  schedule.FitPairs(budget - schedule.base_battles());
  schedule.opponents_ = opponents_for(budget - schedule.paired_battles());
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

void Schedule::FitPairs(int64_t budget) {
  const auto fits_with = [&](int& setting) {
    return [&](int value) {
      setting = value;
      return paired_battles() <= budget;
    };
  };
  max_holders_ = population_->size();
  paired_opponents_ = opponents_;
  every_peer_ = true;
  if (paired_battles() <= budget) return;
  every_peer_ = false;
  paired_opponents_ =
      GreatestThatFits(std::min(kOpponentsPerVariant, opponents_), opponents_,
                       fits_with(paired_opponents_));
  max_holders_ = GreatestThatFits(0, max_holders_, fits_with(max_holders_));
}

void Schedule::CutChunks() {
  const Population& population = *population_;
  // Rows of one band share opponents, so keeping them together saves setting
  // those decks up again.
  std::ranges::stable_sort(rows_, {},
                           [&](int member) { return population[member].band; });
  const int64_t decks_per_variant_set =
      1 + std::min(2 * (paired_opponents_ / kOpponentsPerVariant + 1), 24);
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

int64_t Schedule::BaseBattles(int opponents) const {
  int64_t pairs = 0;
  for (const int member : rows_)
    pairs += std::min(opponents, population_->MaxOpponents(member));
  return 2 * pairs;
}

int64_t Schedule::PairedBattlesOf(int member) const {
  int64_t variants = 0;
  int64_t with_others = 0;
  for (const Candidate& candidate : candidates_[member]) {
    if (candidate.earlier_holders >= max_holders_) continue;
    const int64_t peers = std::ssize(
        population_->entries().PeersOf(candidate.holding.entry_index));
    variants += (candidate.forfeits ? 0 : 1) +
                (every_peer_ ? peers : std::min<int64_t>(peers, 1));
    if (TriesOthers(candidate.earlier_holders) &&
        !others_[candidate.holding.entry_index].empty())
      ++with_others;
  }
  return 2 * variants * PairedOpponentsOf(member) +
         2 * with_others * OpponentsOfOthers(member);
}

int Schedule::PairedOpponentsOf(int member) const {
  return std::min(paired_opponents_, population_->MaxOpponents(member));
}

int Schedule::OpponentsOfOthers(int member) const {
  const int paired = PairedOpponentsOf(member);
  return std::min(paired, std::clamp(paired / 2, kOpponentsPerVariant,
                                     kMaxOpponentsOfOthers));
}

int64_t Schedule::paired_battles() const {
  int64_t battles = 0;
  for (const int member : rows_) battles += PairedBattlesOf(member);
  return battles;
}

int64_t Schedule::BattlesOf(int member) const {
  return 2 * std::min(opponents_, population_->MaxOpponents(member)) +
         PairedBattlesOf(member);
}

std::vector<VariantSet> Schedule::VariantSetsOf(int member) const {
  std::vector<VariantSet> variant_sets;
  for (const auto& [holding, earlier_holders, forfeits] : candidates_[member]) {
    if (earlier_holders >= max_holders_) continue;
    const int entry_index = holding.entry_index;
    VariantSet& set = variant_sets.emplace_back(
        VariantSet{holding, forfeits, earlier_holders < kMaxLoggedHolders,
                   population_->entries().PeersOf(entry_index).ToVector()});
    if (!every_peer_) {
      KeepSample(
          PairedOpponentsOf(member),
          population_->RandomFor(RandomStream::kPeers, member, entry_index),
          set.peers);
    }
    if (!TriesOthers(earlier_holders)) continue;
    set.others = others_[entry_index];
    KeepSample(
        OpponentsOfOthers(member),
        population_->RandomFor(RandomStream::kStandIns, member, entry_index),
        set.others);
  }
  return variant_sets;
}

}  // namespace lanesim::meta
