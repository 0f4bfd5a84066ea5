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
        paired_(
            std::min<size_t>(schedule.paired_opponents(), opponents_.size())),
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
      for (size_t peer = 0; peer < variant_set.peers.size(); ++peer) {
        const auto [first, end] = OpponentsOfPeer(variant_set, peer);
        meet(
            matchups.AddDeck(entries.With(
                deck, {variant_set.peers[peer], variant_set.holding.position})),
            first, end);
      }
    }
  }

  // Counts this row's results, and removes them from the front of `results`.
  void Count(std::span<const PairedResult>& results,
             BattleCounts& counts) const {
    const auto take = [&results](size_t count) {
      return std::exchange(results, results.subspan(count)).first(count);
    };
    const std::span<const PairedResult> baseline = take(opponents_.size());
    CountBaseline(baseline, counts);

    std::vector<double> scores(paired_);
    const auto count_gap = [&](Measure measure, const VariantSet& variant_set) {
      counts.Add(
          measure, variant_set.holding.entry_index, population_[holder_].band,
          JackknifeTally(population_, holder_,
                         std::span(opponents_).first(paired_), [&](size_t i) {
                           return Observation{baseline[i].score() - scores[i]};
                         }));
    };
    for (const VariantSet& variant_set : variant_sets_) {
      std::ranges::fill(scores, 0);
      if (!variant_set.forfeits)
        std::ranges::transform(take(paired_), scores.begin(),
                               &PairedResult::score);
      count_gap(Measure::kRemoval, variant_set);
      if (variant_set.peers.empty()) continue;

      std::ranges::fill(scores, 0);
      for (size_t peer = 0; peer < variant_set.peers.size(); ++peer) {
        const auto [first, end] = OpponentsOfPeer(variant_set, peer);
        for (size_t i = first; const PairedResult& pair : take(end - first))
          scores[i++] += pair.score();
      }
      if (schedule_.every_peer()) {
        for (double& score : scores) score /= variant_set.peers.size();
      }
      count_gap(Measure::kReplacement, variant_set);
    }
  }

 private:
  // Returns the range of opponents that the variant with that peer plays.
  std::pair<size_t, size_t> OpponentsOfPeer(const VariantSet& variant_set,
                                            size_t peer) const {
    if (schedule_.every_peer()) return {0, paired_};
    return {paired_ * peer / variant_set.peers.size(),
            paired_ * (peer + 1) / variant_set.peers.size()};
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
