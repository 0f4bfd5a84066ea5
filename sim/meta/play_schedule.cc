#include "sim/meta/play_schedule.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"

namespace lanesim::meta {
namespace {

// Handles the battles of one deck and of its variants. AddMatchups and Count
// must go through them in the same order.
class DeckBattles {
 public:
  DeckBattles(const Schedule& schedule, int holder)
      : schedule_(schedule),
        population_(schedule.population()),
        holder_(holder),
        opponents_(population_.Opponents(holder, schedule.opponents())),
        paired_(schedule.PairedOpponentsOf(holder)),
        variant_sets_(schedule.VariantSetsOf(holder)) {}

  void AddMatchups(MatchupList& matchups) const {
    std::vector<std::pair<int, uint64_t>> meetings;
    meetings.reserve(opponents_.size());
    for (const int opponent : opponents_) {
      meetings.emplace_back(matchups.AddSharedDeck(*population_[opponent].deck),
                            population_.Seed(holder_, opponent));
    }
    const auto meet = [&](int deck, size_t first, size_t end) {
      for (size_t i = first; i < end; ++i)
        matchups.AddMatchup(deck, meetings[i].first, meetings[i].second);
    };
    const v1::Deck& deck = *population_[holder_].deck;
    const MeasuredEntries& entries = population_.entries();
    meet(matchups.AddSharedDeck(deck), 0, opponents_.size());
    for (const VariantSet& variant_set : variant_sets_) {
      if (!variant_set.forfeits)
        meet(matchups.AddDeck(entries.Without(deck, variant_set.holding)), 0,
             paired_);
      for (const auto& [stand_in, first, end] : SwapsOf(variant_set)) {
        meet(matchups.AddDeck(
                 entries.With(deck, {stand_in, variant_set.holding.position})),
             first, end);
      }
    }
  }

  // Counts this row's results, and removes them from the front of `results`.
  void Count(std::span<const PairedResult>& results,
             BattleCounts& counts) const {
    const std::span<const PairedResult> baseline =
        Take(opponents_.size(), results);
    CountBaseline(baseline, counts);
    for (const VariantSet& variant_set : variant_sets_)
      CountVariants(variant_set, baseline, results, counts);
  }

 private:
  // A variant with a stand-in, and the range of opponents that it plays.
  struct PlannedSwap {
    int stand_in;
    size_t first;
    size_t end;
  };

  static std::span<const PairedResult> Take(
      size_t count, std::span<const PairedResult>& results) {
    return std::exchange(results, results.subspan(count)).first(count);
  }

  // Returns the swaps for the peers, and then those for the others.
  std::vector<PlannedSwap> SwapsOf(const VariantSet& variant_set) const {
    std::vector<PlannedSwap> swaps;
    const auto divide = [&](size_t opponents, const std::vector<int>& among) {
      for (size_t i = 0; i < among.size(); ++i) {
        swaps.push_back({among[i], opponents * i / among.size(),
                         opponents * (i + 1) / among.size()});
      }
    };
    if (schedule_.every_peer()) {
      for (const int peer : variant_set.peers)
        swaps.push_back({peer, 0, paired_});
    } else {
      divide(paired_, variant_set.peers);
    }
    divide(schedule_.OpponentsOfOthers(holder_), variant_set.others);
    return swaps;
  }

  void CountVariants(const VariantSet& variant_set,
                     std::span<const PairedResult> baseline,
                     std::span<const PairedResult>& results,
                     BattleCounts& counts) const {
    const int entry_index = variant_set.holding.entry_index;
    // Takes a variant's results, and returns what it lost to each opponent.
    const auto losses_of = [&](const PlannedSwap& swap, bool forfeits) {
      std::vector<double> losses;
      for (size_t i = swap.first; i < swap.end; ++i) {
        losses.push_back(baseline[i].score() -
                         (forfeits ? 0 : Take(1, results).front().score()));
      }
      if (variant_set.logged)
        counts.swaps().Add(holder_, entry_index, swap.stand_in, swap.first,
                           losses);
      return losses;
    };
    const auto count = [&](Measure measure, const std::vector<double>& losses) {
      counts.Add(measure, entry_index, population_[holder_].band,
                 JackknifeTally(
                     population_, holder_, std::span(opponents_).first(paired_),
                     [&](size_t i) { return Observation{losses[i]}; }));
    };
    counts.Add(
        Measure::kChanged, entry_index, 0,
        JackknifeTally(population_, holder_,
                       std::span(opponents_).first(paired_), [&](size_t i) {
                         const bool same =
                             !variant_set.forfeits &&
                             results[i].battles == baseline[i].battles;
                         return Observation{same ? 0.0 : 1.0};
                       }));
    count(Measure::kRemoval,
          losses_of({Swap::kRemoved, 0, paired_}, variant_set.forfeits));

    const size_t peers = variant_set.peers.size();
    const size_t peers_per_opponent = schedule_.every_peer() ? peers : 1;
    std::vector<double> to_peers(paired_);
    for (size_t number = 0; const PlannedSwap& swap : SwapsOf(variant_set)) {
      const std::vector<double> losses = losses_of(swap, /*forfeits=*/false);
      if (number++ >= peers) continue;
      for (size_t i = 0; i < losses.size(); ++i)
        to_peers[swap.first + i] += losses[i] / peers_per_opponent;
    }
    if (peers > 0) count(Measure::kReplacement, to_peers);
  }

  void CountBaseline(std::span<const PairedResult> baseline,
                     BattleCounts& counts) const {
    const PopulationMember& holder = population_[holder_];
    for (size_t i = 0; i < baseline.size(); ++i)
      counts.AddPair(holder_, opponents_[i], baseline[i]);

    const auto tally = [&](auto figure) {
      return JackknifeTally(population_, holder_, opponents_, [&](size_t i) {
        return Observation{std::invoke(figure, baseline[i])};
      });
    };
    const JackknifeTally scores = tally(&PairedResult::score);
    const JackknifeTally durations = tally([](const PairedResult& pair) {
      return pair.Mean(&PairedResult::Battle::duration_ms) / kLongestBattleMs;
    });
    for (const Holding& holding : holder.holdings) {
      counts.Add(Measure::kWinRate, holding.entry_index, holder.band, scores);
      counts.Add(Measure::kDuration, holding.entry_index, 0, durations);
    }
    counts.Add(Measure::kDraws, 0, holder.band, tally(&PairedResult::draws));
    counts.Add(Measure::kLeader, 0, 0, tally(&PairedResult::leader_score));
    counts.Add(Measure::kTimeOuts, 0, 0, tally([](const PairedResult& pair) {
                 return pair.Mean(&PairedResult::Battle::timed_out);
               }));

    const auto scores_against = [&](auto is_counted) {
      return JackknifeTally(population_, holder_, opponents_, [&](size_t i) {
        const bool counted = is_counted(population_[opponents_[i]].archetype);
        return Observation{baseline[i].score(), counted ? 1.0 : 0.0};
      });
    };
    for (int other = 0; other < kArchetypeCount; ++other) {
      if (other == holder.archetype) continue;
      counts.Add(Measure::kMatchup, holder.archetype * kArchetypeCount + other,
                 0, scores_against([&](int each) { return each == other; }));
    }
    counts.Add(
        Measure::kArchetype, holder.archetype, holder.band,
        scores_against([&](int each) { return each != holder.archetype; }));
  }

  const Schedule& schedule_;
  const Population& population_;
  const int holder_;
  const std::vector<int> opponents_;
  const size_t paired_;
  const std::vector<VariantSet> variant_sets_;
};

}  // namespace

int64_t BattlesIn(const Schedule& schedule, Shard shard) {
  int64_t battles = 0;
  for (int chunk = 0; chunk < std::ssize(schedule.chunks()); ++chunk) {
    if (!shard.Takes(chunk)) continue;
    for (const int member : schedule.chunks()[chunk])
      battles += schedule.BattlesOf(member);
  }
  return battles;
}

absl::StatusOr<BattleCounts> PlaySchedule(const Schedule& schedule,
                                          const BatchRunner& runner,
                                          Shard shard) {
  const auto& chunks = schedule.chunks();
  BattleCounts counts(schedule.population());
  std::mutex mutex;
  const auto play_chunk = [&](int chunk) -> absl::Status {
    if (!shard.Takes(chunk)) return absl::OkStatus();
    std::vector<DeckBattles> rows;
    MatchupList matchups;
    for (const int member : chunks[chunk])
      rows.emplace_back(schedule, member).AddMatchups(matchups);
    ASSIGN_OR_RETURN(const auto results, runner.Play(std::move(matchups)));
    std::span<const PairedResult> left = results;
    const std::scoped_lock lock(mutex);
    for (const DeckBattles& row : rows) row.Count(left, counts);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(runner.ForEach(chunks.size(), play_chunk));
  return counts;
}

absl::StatusOr<std::vector<PairedResult>> PlayPairings(
    const Population& population, const BatchRunner& runner,
    const std::vector<Pairing>& pairings, RandomStream stream, int pairs) {
  MatchupList matchups;
  for (const auto& [a, b] : pairings) {
    const int first = matchups.AddSharedDeck(*population[a].deck);
    matchups.AddMatchup(first, matchups.AddSharedDeck(*population[b].deck),
                        population.Seed(a, b, stream), pairs);
  }
  return runner.Play(std::move(matchups));
}

}  // namespace lanesim::meta
