#include "sim/meta/variant_row.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace lanesim::meta {
namespace {

// Returns the share of its HP that the winner has left, which is negative if
// that is side B. It is 0 unless one side won every battle.
double MarginOf(const MeetingResult& meeting, const PopulationMember& a,
                const PopulationMember& b) {
  const double left = meeting.Mean(&BattleSummary::winner_hp);
  if (meeting.score() == 1) return std::min(left / a.total_hp, 1.0);
  return meeting.score() == 0 ? -std::min(left / b.total_hp, 1.0) : 0;
}

std::vector<double> MarginsOf(const Schedule& schedule, const BaseRow& row,
                              std::span<const BattleSummary> results) {
  // A meeting whose closeness is not known is sampled at a middling rate.
  constexpr double kUnknownMargin = 0.4;
  const Population& population = schedule.population();
  std::vector<double> margins(schedule.VariantOpponentsOf(row.member()),
                              kUnknownMargin);
  if (schedule.HoldsMainEntry(row.member())) return margins;
  for (size_t i = 0; i < margins.size(); ++i) {
    const int opponent = row.opponents()[i];
    if (schedule.HoldsMainEntry(opponent)) continue;
    margins[i] = MarginOf(row.Meeting(results, i), population[row.member()],
                          population[opponent]);
  }
  return margins;
}

double ScoreLost(const BattleSummary& base, const BattleSummary* own) {
  return base.score() - (own == nullptr ? 0 : own->score());
}

double WhetherChanged(const BattleSummary& base, const BattleSummary* own) {
  return own != nullptr && own->EndsLike(base) ? 0 : 1;
}

}  // namespace

VariantRow::VariantRow(const Schedule& schedule, const BaseRow& base,
                       std::span<const BattleSummary> guide, MatchupList& list)
    : population_(schedule.population()),
      base_(base),
      sets_(schedule.VariantSetsOf(base.member())) {
  if (sets_.empty()) return;
  DealBattles(schedule, MarginsOf(schedule, base, guide));
  AddBattles(schedule.VariantOpponentsOf(base.member()), list);
}

void VariantRow::DealBattles(const Schedule& schedule,
                             std::span<const double> margins) {
  const int holder = base_.member();
  const int size = schedule.SampleSizeOf(holder);
  const auto sample_for = [&](BattleSample::Purpose purpose) {
    return BattleSample(margins, schedule.all_paired(), size, purpose,
                        population_.RandomFor(RandomStream::kSamples, holder));
  };
  const BattleSample removals = sample_for(BattleSample::Purpose::kRemovals);
  const BattleSample peers = sample_for(BattleSample::Purpose::kPeers);
  const BattleSample others = sample_for(BattleSample::Purpose::kOthers);
  for (const VariantSet& set : sets_) {
    random::Random random = population_.RandomFor(RandomStream::kDeals, holder,
                                                  set.holding.entry_index);
    std::vector<Variant>& variants = variants_.emplace_back();
    const auto deal = [&](const BattleSample& sample, int battles,
                          const std::vector<int>& stand_ins) {
      if (stand_ins.empty()) return;
      auto hands =
          sample.Deal(battles, static_cast<int>(stand_ins.size()), random);
      for (size_t i = 0; i < hands.size(); ++i) {
        for (SampledBattle& each : hands[i]) {
          if (!base_.IsPaired(each.meeting)) each.battle = 0;
        }
        variants.push_back({stand_ins[i], std::move(hands[i])});
      }
    };
    deal(removals, set.removal_battles, {Swap::kRemoved});
    deal(peers, set.peer_battles, set.peers);
    deal(others, set.other_battles, set.others);
  }
}

void VariantRow::AddBattles(int opponents, MatchupList& list) {
  // All the variants that play one base battle again do so in a row. Their
  // battles are much alike, which the processor's branch predictor rewards.
  using Player = std::pair<int, int*>;
  std::vector<std::vector<Player>> players(2 * opponents);
  const int original = list.AddSharedDeck(*population_[base_.member()].deck);
  for (size_t number = 0; number < sets_.size(); ++number) {
    const auto [entry_index, position] = sets_[number].holding;
    for (Variant& variant : variants_[number]) {
      const bool removes = variant.stand_in == Swap::kRemoved;
      if (removes && sets_[number].forfeits) continue;
      const int deck = list.AddVariant(
          original,
          {{&population_.entries()[removes ? entry_index : variant.stand_in],
            position, removes}});
      variant.places.resize(variant.battles.size());
      for (int* place = variant.places.data();
           const SampledBattle& each : variant.battles)
        players[2 * each.meeting + each.battle].emplace_back(deck, place++);
    }
  }
  for (size_t key = 0; key < players.size(); ++key) {
    if (players[key].empty()) continue;
    const int member = base_.opponents()[key / 2];
    const int opponent = list.AddSharedDeck(*population_[member].deck);
    const uint64_t seed = population_.Seed(base_.member(), member) + key % 2 +
                          base_.FirstLeader(key / 2);
    for (const auto& [deck, place] : players[key]) {
      *place = list.battles();
      list.AddBattles(deck, opponent, seed);
    }
  }
}

Swap VariantRow::SwapOf(const Variant& variant,
                        std::span<const BattleSummary> base_results,
                        std::span<const BattleSummary> results,
                        auto loss) const {
  Swap swap = {variant.stand_in};
  swap.meetings.reserve(variant.battles.size());
  for (size_t i = 0; i < variant.battles.size(); ++i) {
    const auto [meeting, battle, halves] = variant.battles[i];
    swap.AddBattle(
        meeting, halves,
        loss(base_.Meeting(base_results, meeting).battles[battle],
             variant.places.empty() ? nullptr : &results[variant.places[i]]));
  }
  return swap;
}

void VariantRow::Count(std::span<const BattleSummary> base_results,
                       std::span<const BattleSummary> results,
                       BattleCounts& counts) const {
  const int holder = base_.member();
  const int band = population_[holder].band;
  for (size_t number = 0; number < sets_.size(); ++number) {
    const VariantSet& set = sets_[number];
    const auto count = [&](Measure measure, int in_band,
                           std::span<const Swap> swaps) {
      counts.Add(measure, set.holding.entry_index, in_band,
                 counts.swaps().Tally(holder, swaps));
    };
    std::vector<Swap> swaps;
    for (const Variant& variant : variants_[number])
      swaps.push_back(SwapOf(variant, base_results, results, ScoreLost));
    const Swap changes = SwapOf(variants_[number].front(), base_results,
                                results, WhetherChanged);
    count(Measure::kChanged, 0, {&changes, 1});
    count(Measure::kRemoval, band, std::span(swaps).first(1));
    if (!set.peers.empty()) {
      count(Measure::kReplacement, band,
            std::span(swaps).subspan(1, set.peers.size()));
    }
    if (set.logged)
      counts.swaps().Add(holder, set.holding.entry_index, std::move(swaps));
  }
}

}  // namespace lanesim::meta
